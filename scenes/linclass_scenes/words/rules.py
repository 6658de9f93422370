"""Which of the formulas a run follows, with its settings filled in."""

from linclass_core.methods import lms, perceptron
from linclass_core.numerics.digits import USUAL_DIGITS
from linclass_core.numerics.kernels import Kernel
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.notation import Notation
from linclass_scenes.words.text import Math


def perceptron_test(settings: perceptron.Options, notation: Notation, **values: Math | float) -> Math:
    """When a sample is corrected."""
    template = formulas.FAILS_RELAXED if settings.rule == "relaxation" else formulas.FAILS
    return notation.math(template, **{"margin": notation.margin if settings.margin else 0.0, **values})


def perceptron_update(settings: perceptron.Options, notation: Notation) -> Math:
    if settings.rule == "batch":
        return notation.math(formulas.BATCH)
    if settings.rule == "relaxation":
        return notation.math(formulas.RELAXATION)
    if notation.keeps_labels:
        rule = formulas.DUAL if settings.dual else formulas.SINGLE_LABELLED
        return notation.math(f"{rule}, {formulas.BIAS_LABELLED}" if notation.has_bias else rule)
    return notation.math(formulas.DUAL if settings.dual else formulas.SINGLE)


def relaxed_size(
    settings: perceptron.Options, notation: Notation, size: float, score: float, squared_length: float
) -> Math:
    """How much of a sample relaxation adds, worked out from its score."""
    shown = as_printed(lambda score, length: perceptron.step_size(score, length, settings), size, score, squared_length)
    work = notation.math(
        formulas.RELAXED_SIZE,
        rho=settings.rate,
        margin=settings.margin,
        score=numbers.factor(shown.terms[0]),
        squared_length=shown.terms[1],
    )
    return notation.math("s {} {} {} {}", shown.sign, work, shown.sign, shown.result)


def perceptron_criterion(settings: perceptron.Options, notation: Notation) -> Math:
    return notation.math(formulas.CRITERION_WITH_MARGIN if settings.margin else formulas.CRITERION)


def gram_entry(notation: Notation) -> Math:
    return notation.math(formulas.GRAM_LABELLED if notation.keeps_labels else formulas.GRAM)


def dual_score(notation: Notation, **values: Math) -> Math:
    labelled = formulas.DUAL_SCORE_LABELLED if notation.has_bias else formulas.DUAL_SCORE_LABELLED.replace(" + b", "")
    return notation.math(labelled if notation.keeps_labels else formulas.DUAL_SCORE, **values)


def lms_rate(settings: lms.Options, notation: Notation) -> Math:
    if settings.decay:
        template = formulas.DECAYING_RATE.replace("k)", "(k − 1))") if notation.counts_tests else formulas.DECAYING_RATE
        return notation.math(template, first_rate=settings.rate, decay=settings.decay)
    return stated(notation.rho, settings.rate, notation)


def kernel(function: Kernel, notation: Notation) -> Math:
    """K(x, z) = …, with its numbers."""
    gamma = Math("", "") if function.gamma == 1 else function.gamma
    formula = notation.math(formulas.KERNELS[function.name], gamma=gamma, degree=function.degree)
    raised = str(function.degree).translate(numbers.SUPERSCRIPT)
    return Math(formula.code, formula.plain.replace(f"^{function.degree}", raised))


def stated(name: Math, value: float, notation: Notation, digits: int = USUAL_DIGITS) -> Math:
    """name = value, or ≈ where the value is rounded."""
    return notation.math("{} {} {}", name, numbers.equals(value), numbers.number(value, digits))
