"""Every rule, written once for tables, worksheets and films. tests/test_formulas.py holds each to a trace.

A blank is one of the book's symbols, unless the caller fills it with another symbol or a number.
"""

# Vectors and the discriminant
DISCRIMINANT = "g(x) = {w}ᵀx + {bias}"
AUGMENTED_DISCRIMINANT = "g(x) = {a}ᵀ{augmented}"
DISTANCE = "g(x)/‖{w}‖"
CORRECT = "{score} > 0"
SOLUTION = "{Ya} > 0"
CLEAR_OF_MARGIN = "{score} > {margin}"
WALL_SHIFT = "{margin}/‖{y}‖"

# The perceptron
FAILS = "{score} ≤ {margin}"
FAILS_RELAXED = "{score} < {margin}"
SINGLE = "{a} ← {a} + {rho}{y}"
SINGLE_LABELLED = "w ← w + {rho}yᵢxᵢ"
BIAS_LABELLED = "b ← b + {rho}yᵢ"
BATCH = "{a} ← {a} + {rho} Σ {y}"
RELAXED_SIZE = "{rho}·({margin} − {score})/{squared_length}"
RELAXATION = "{a} ← {a} + (" + RELAXED_SIZE + "){y}"
CRITERION = "{Jp} = −Σ {score}"
CRITERION_WITH_MARGIN = "{Jp} = Σ({margin} − {score})"
DUAL = "αᵢ ← αᵢ + {rho}"
DUAL_WEIGHTS = "{a} = Σᵢ αᵢ{y}"
DUAL_SCORE = "Σⱼ αⱼ{G}"
DUAL_SCORE_LABELLED = "{label}(Σⱼ αⱼyⱼ{G} + b)"
GRAM = "{G} = {y}ᵀ{other_y}"
GRAM_LABELLED = "{G} = xᵢ·xⱼ"
LEAST_PROGRESS = "{a}ᵀu ≥ k{rho}γ"
MOST_LENGTH = "‖{a}‖ ≤ {rho}R√(k)"
MOST_LENGTH_WITH_MARGIN = "‖{a}‖ ≤ {rho}√(k(R² + 2{margin}/{rho}))"
NOVIKOFF = "R²/γ²"
NOVIKOFF_WITH_MARGIN = "(R² + 2{margin}/{rho})/γ²"

# Least squares
EQUATIONS = "{Ya} = {b}"
ERROR = "{Ya} − {b}"
ERRORS = "{e} = " + ERROR
SQUARED_ERROR = "{Js} = ‖" + ERROR + "‖²"
GRADIENT = "2{Y}ᵀ(" + ERROR + ") = 0"
NORMAL_EQUATIONS = "{Y}ᵀ{Ya} = {Y}ᵀ{b}"
SOLVED = "{a} = ({Y}ᵀ{Y})⁻¹{Y}ᵀ{b}"
PSEUDO_INVERSE = "{Y}⁺ = ({Y}ᵀ{Y})⁻¹{Y}ᵀ"
FIT = "{Y}⁺{b}"
LEAST_SQUARES = "{a} = " + FIT
MISS = "{target} − {score}"
LMS_SIZE = "{rho}(" + MISS + ")"
LMS = "{a} ← {a} + " + LMS_SIZE + "{y}"
DECAYING_RATE = "{rho} = {first_rate}/(1 + {decay}k)"

# Ho-Kashyap
RAISED = "{b} + {eta}({e} + |{e}|)"
RAISE = "{b} ← " + RAISED
REFIT = "{a} ← " + FIT

# Fisher
PROJECTION = "{w}ᵀx"
DIFFERENCE = "{m1} − {m2}"
SCATTER = "Sᵢ = Σ(x − mᵢ)(x − mᵢ)ᵀ"
WITHIN = "{Sw} = S₁ + S₂"
FISHER_CRITERION = "J({w}) = ({w}ᵀ(" + DIFFERENCE + "))²/({w}ᵀ{Sw}{w})"
DIRECTION = "{w} = {Sw}⁻¹(" + DIFFERENCE + ")"
PROJECTED_MEANS = ("m̃₁ = {w}ᵀ{m1}", "m̃₂ = {w}ᵀ{m2}")
THRESHOLDS = {
    "midpoint": "(m̃₁ + m̃₂)/2",
    "weighted": "(N₁m̃₁ + N₂m̃₂)/(N₁ + N₂)",
    "prior": "(m̃₁ + m̃₂)/2 − ln(P₁/P₂)/(N₁ + N₂ − 2)",
}
DECISION = PROJECTION + " > y₀"
FISHER_SCORE = "g(x) = " + PROJECTION + " − y₀"
COVARIANCE = "C = {Sw}/(N − 2)"
BAYES_DIRECTION = "C⁻¹(" + DIFFERENCE + ") = (N − 2){w}"

# Several classes
MACHINE_SCORE = "gᵢ(x) = {a}ᵢᵀ{augmented}"
WINS = {"machine": "gᵢ(x) > gⱼ(x)", "rest": "gᵢ(x) > 0", "pairs": "gᵢⱼ(x) > 0"}
OPPOSED = "gⱼᵢ = −gᵢⱼ"
OFFENDS = "gⱼ(x) ≥ gᵢ(x)"
GAINS = "{a}ᵢ ← {a}ᵢ + {rho}{augmented}"
GAINS_FOR_EACH = "{a}ᵢ ← {a}ᵢ + n{rho}{augmented}"
LOSES = "{a}ⱼ ← {a}ⱼ − {rho}{augmented}"
MIRRORED = "gⱼᵢ = −gᵢⱼ"
KESLER = "({a}ᵢ − {a}ⱼ)ᵀ{augmented} > 0"
MACHINE_ERROR = "‖{Y}A − B‖²"
MACHINE_EQUATIONS = "{Y}ᵀ{Y}A = {Y}ᵀB"
POOLED = "{Sw} = Σᵢ Sᵢ"
MACHINE_FIT = "A = {Y}⁺B"
MACHINE_DIRECTION = "{w}ᵢ = {Sw}⁻¹mᵢ"
MACHINE_FISHER = "gᵢ(x) = {w}ᵢᵀx − ({w}ᵢᵀmᵢ)/2"

# Kernels
POTENTIAL = "g(x) = Σᵢ cᵢK(x, xᵢ)"
POTENTIAL_STEP = "g(x) ← g(x) {sign} K(x, {sample})"
KERNELS = {
    "gaussian": "K(x, z) = exp(−{gamma}‖x − z‖²)",
    "polynomial": "K(x, z) = (1 + x·z)^{degree}",
    "hermite": "K(x, z) = Σ φ(x)φ(z)",
}

# The widest margin
WIDTH = "2/‖{w}‖"
HARD_OBJECTIVE = "‖{w}‖²/2"
SOFT_OBJECTIVE = HARD_OBJECTIVE + " + C Σ ξᵢ"
CLEAR = "yᵢg(xᵢ) ≥ 1"
CLEAR_WITH_SLACK = CLEAR + " − ξᵢ"
SUPPORTED = "{w} = Σ αᵢyᵢxᵢ"
DUAL_OBJECTIVE = "Σᵢ αᵢ − (Σᵢ Σⱼ αᵢαⱼHᵢⱼ)/2"
DUAL_ENTRY = "Hᵢⱼ = yᵢyⱼxᵢ·xⱼ"
KERNEL_ENTRY = "Hᵢⱼ = yᵢyⱼK(xᵢ, xⱼ)"
BALANCED = "Σᵢ αᵢyᵢ = 0"
KERNEL_SUPPORTED = "g(x) = Σᵢ αᵢyᵢK(x, xᵢ) + {bias}"
