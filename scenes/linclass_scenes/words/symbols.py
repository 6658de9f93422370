"""LaTeX's names for mathematical symbols. Captions are read with them, and handouts are written with them."""


def _named(names: str, symbols: str) -> dict[str, str]:
    return dict(zip(names.split(), symbols, strict=True))


LETTERS = {
    **_named("alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa", "αβγδϵεζηθϑικ"),
    **_named("lambda mu nu xi pi rho varrho sigma tau upsilon phi varphi chi psi omega", "λμνξπρϱστυϕφχψω"),
    **_named("Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega", "ΓΔΘΛΞΠΣΥΦΨΩ"),
}
RELATIONS = {
    **_named("leq le leqslant geq ge geqslant neq ne approx equiv sim simeq propto ll gg", "≤≤≤≥≥≥≠≠≈≡∼≃∝≪≫"),
    **_named("in notin subset subseteq supset supseteq perp parallel mid triangleq", "∈∉⊂⊆⊃⊇⊥∥∣≜"),
    **_named("leftarrow gets rightarrow to leftrightarrow mapsto longleftarrow longrightarrow", "←←→→↔↦⟵⟶"),
    **_named("Leftarrow Rightarrow Leftrightarrow Longrightarrow implies Longleftrightarrow iff", "⇐⇒⇔⟹⟹⟺⟺"),
    **_named("lt gt", "<>"),
}
OPERATORS = _named("pm mp times cdot div ast star circ cup cap wedge land vee lor oplus otimes", "±∓×⋅÷∗⋆∘∪∩∧∧∨∨⊕⊗")
OTHERS = {
    **_named("sum prod int nabla partial infty forall exists neg emptyset angle top ell", "∑∏∫∇∂∞∀∃¬∅∠⊤ℓ"),
    **_named("ldots dots cdots vdots ddots prime dagger langle rangle lfloor rfloor lceil rceil", "……⋯⋮⋱′†⟨⟩⌊⌋⌈⌉"),
    **_named("Vert lVert rVert vert lvert rvert lbrace rbrace intercal colon", "‖‖‖|||{}⊤:"),
}
SYMBOLS = LETTERS | RELATIONS | OPERATORS | OTHERS
"""Where a symbol has several names, the usual one comes first."""
ACCENTS = _named("hat widehat tilde widetilde bar overline vec dot", "\u0302\u0302\u0303\u0303\u0304\u0304\u20d7\u0307")
FUNCTIONS = (
    "arg",
    "cos",
    "det",
    "dim",
    "exp",
    "inf",
    "lim",
    "ln",
    "log",
    "max",
    "min",
    "Pr",
    "sin",
    "sup",
    "tan",
    "tanh",
)

RAISED = dict(zip("0123456789+−()Tabcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵀᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", strict=True))
LOWERED = dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
