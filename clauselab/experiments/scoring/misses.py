"""Why gold spans are missed, so that work on the model goes where the errors are."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from clauselab.clauses.clause import Clause
from clauselab.documents.document import Span
from clauselab.experiments.markdown import join, printable, table
from clauselab.experiments.scoring.metrics import MATCH, jaccard, words
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model.phrases import PHRASE_TYPES

FEWEST_WORDS = 4


class Cause(StrEnum):
    """A miss takes the first of these that applies."""

    DOUBTFUL_LABEL = "doubtful label"
    """The gold is a scrap, or another contract has the same sentence without the label."""
    WRONG_BOUNDARY = "wrong boundary"
    CONFUSED = "confused with a neighbour"
    """The passage was shown, but under a type that it does not have."""
    RANKED_LOW = "ranked low"
    NO_CANDIDATE = "no candidate fits"


@dataclass(frozen=True)
class Miss:
    contract: LabelledContract
    name: str
    gold: Span
    cause: Cause
    taken_for: str | None = None


def find_misses(results: Sequence[tuple[LabelledContract, Mapping[str, Clause]]]) -> list[Miss]:
    """The gold spans that no quote shown to the user matches, alone or as one of its sentences."""
    disputed = _disputed([contract for contract, _ in results])
    return [
        _explain(contract, name, gold, clauses, disputed)
        for contract, clauses in results
        for name, clause in clauses.items()
        for gold in contract.gold.get(name, ())
        if not _matched(gold, _shown(clause))
    ]


def miss_report(results: Sequence[tuple[LabelledContract, Mapping[str, Clause]]]) -> str:
    misses = find_misses(results)

    def row(label: str, names: Collection[str]) -> list[object]:
        spans = sum(len(c.gold.get(name, ())) for c, _ in results for name in names)
        causes = Counter(miss.cause for miss in misses if miss.name in names)
        return [printable(label), spans, causes.total(), *(causes[cause] for cause in Cause)]

    worst_first = [name for name, _ in Counter(miss.name for miss in misses).most_common()]
    asked = {name for _, clauses in results for name in clauses}
    confusions = Counter((miss.name, miss.taken_for) for miss in misses if miss.taken_for)
    return join(
        table(
            ["Category", "Gold spans", "Missed", *(cause.capitalize() for cause in Cause)],
            [row("All", asked), *(row(name, {name}) for name in worst_first)],
        ),
        table(
            ["Category", "Taken for", "Times"],
            [(*pair, times) for pair, times in confusions.most_common(10)],
        ),
    )


def _explain(
    contract: LabelledContract,
    name: str,
    gold: Span,
    clauses: Mapping[str, Clause],
    disputed: Collection[tuple[str, str]],
) -> Miss:
    scrap = len(gold.text.split()) < FEWEST_WORDS
    if name not in PHRASE_TYPES and (scrap or (name, _folded(gold)) in disputed):
        return Miss(contract, name, gold, Cause.DOUBTFUL_LABEL)
    if any(map(gold.overlaps, clauses[name].spans)):
        return Miss(contract, name, gold, Cause.WRONG_BOUNDARY)
    for other, clause in clauses.items():
        wrongly = other in contract.gold and not any(map(gold.overlaps, contract.gold[other]))
        if wrongly and _matched(gold, _shown(clause)):
            return Miss(contract, name, gold, Cause.CONFUSED, other)
    fits = _matched(gold, clauses[name].candidates)
    return Miss(contract, name, gold, Cause.RANKED_LOW if fits else Cause.NO_CANDIDATE)


def _shown(clause: Clause) -> list[Span]:
    inside = (c for c in clause.candidates if any(span.contains(c) for span in clause.spans))
    return [*clause.spans, *inside]


def _matched(gold: Span, spans: Iterable[Span]) -> bool:
    wanted = words(gold.text)
    return any(jaccard(wanted, words(span.text)) >= MATCH for span in spans)


def _disputed(contracts: Sequence[LabelledContract]) -> set[tuple[str, str]]:
    """Each type and sentence that is labelled in one contract and not in another."""
    labels: dict[str, set[str]] = {}
    for contract in contracts:
        for name, spans in contract.gold.items():
            for span in spans:
                labels.setdefault(_folded(span), set()).add(name)
    return {
        (name, _folded(sentence))
        for contract in contracts
        for sentence in contract.document.sentences
        for name in labels.get(_folded(sentence), ())
        if name in contract.gold and not _matched(sentence, contract.gold[name])
    }


def _folded(span: Span) -> str:
    return " ".join(span.text.lower().split())
