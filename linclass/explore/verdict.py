"""The exact verdict on the data with its proof, and how the run ended, in few words."""

from collections.abc import Iterator

from linclass.explore.run import Run
from linclass.web.working import Line, Row
from linclass_core import AnyDataset, Dataset, Outcome, Overlap, Separator
from linclass_core.analysis.examples import short_form
from linclass_core.analysis.separability import Balance, Certificate
from linclass_core.numerics.digits import digits_for_means
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.notation import sample_symbol
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone
from linclass_scenes.words.weights import PrintedWeights

MOST_TERMS = 4


def headline(dataset: AnyDataset, certificate: Certificate, script: Script) -> Text:
    verdict = script("explore.separable" if isinstance(certificate, Separator) else "explore.not_separable")
    if dataset.feature_map:
        verdict = script("explore.once_mapped", verdict=verdict)
    return verdict if dataset.has_bias else script("explore.through_origin", verdict=verdict)


def proof(dataset: AnyDataset, certificate: Certificate, script: Script) -> Iterator[Line]:
    notation = script.notation
    match certificate:
        case Separator(weights) if isinstance(dataset, Dataset):
            yield script("explore.proof_weights", test=notation.math(formulas.CORRECT))
            printed = PrintedWeights.of(dataset, short_form(dataset, weights), notation)
            yield Row([printed.stated(notation.a(), 7)], Tone.REGION)
        case Separator(weights) if not isinstance(dataset, Dataset):
            yield script("explore.proof_machine")
            for label, row in list(enumerate(PrintedWeights.rows(dataset, weights, notation), 1))[:MOST_TERMS]:
                yield Row([row.stated(notation.a_of(label), 5)], Tone.of_class(label))
            if len(weights) > MOST_TERMS:
                yield numbers.DOTS_DOWN
        case Overlap() if isinstance(dataset, Dataset):
            yield from _overlap(dataset, certificate, script)
        case Balance(samples, shares, rivals):
            yield script("explore.proof_balance" if rivals is None else "explore.proof_rivals")
            terms = []
            for k, (i, share) in enumerate(zip(samples.tolist(), shares.tolist(), strict=True)):
                term = notation.y(i)
                if rivals is not None:
                    own, rival = notation.g_of(int(dataset.labels[i])), notation.g_of(int(rivals[k]))
                    term = notation.math("({} − {})({})", own, rival, sample_symbol(i))
                terms.append(notation.math("{}{}", share, term))
            yield notation.math("{} {} 0", numbers.summed(numbers.abbreviated(terms, 6)), numbers.equals(shares))


def _overlap(dataset: Dataset, overlap: Overlap, script: Script) -> Iterator[Line]:
    math = script.notation.math
    digits = digits_for_means(dataset, overlap.samples, overlap.coefficients, overlap.point)
    yield script("explore.proof_point", point=numbers.vector(overlap.point, MOST_TERMS, digits))
    for label in dataset.class_labels:
        terms = [
            sample_symbol(i) if share == 1 else math("{}{}", numbers.number(share, digits), sample_symbol(i))
            for i, share in overlap.shares(dataset, label)
        ]
        mean = numbers.summed(numbers.abbreviated(terms, MOST_TERMS))
        yield Row([math("{} {}", numbers.equals(overlap.coefficients, overlap.point), mean)], Tone.of_class(label))


def outcome(run: Run, script: Script) -> Text:
    if run.trace is None or not run.is_whole:
        return script("explore.running", count=run.last)
    result = script("panel.count", count=int(run.at(None).wrong.sum()))
    if not run.last and run.trace.outcome == Outcome.CONVERGED:
        return script("explore.at_once", result=result)
    keys = {
        Outcome.CONVERGED: "explore.converged",
        Outcome.NOT_SEPARABLE: "explore.gave_up",
        Outcome.STEP_LIMIT: "explore.step_limit",
    }
    return script(keys[run.trace.outcome], count=run.last, result=result)
