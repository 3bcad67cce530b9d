"""How much of the gold the cascade settles or sends, and how much text that takes."""

from collections import Counter
from dataclasses import dataclass

from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.experiments.datasets import Dataset
from clauselab.experiments.markdown import table
from clauselab.experiments.runs.log import RunLog
from clauselab.experiments.scoring.evaluation import Results, log_results
from clauselab.experiments.scoring.metrics import match_officially
from clauselab.extraction.cascade.routing import Route, Routing


@dataclass(frozen=True)
class Coverage:
    characters: int = 0
    characters_sent: int = 0
    spans: int = 0
    spans_settled: int = 0
    """Gold spans that a settled quote matches, by CUAD's rule."""
    spans_sent: int = 0
    """Other gold spans, where every sentence of the span is sent and its type is asked about."""
    quotes_settled: int = 0
    quotes_right: int = 0

    @property
    def shares(self) -> dict[str, str]:
        fractions = {
            "Characters sent": (self.characters_sent, self.characters),
            "Gold settled or sent": (self.spans_settled + self.spans_sent, self.spans),
            "Gold settled": (self.spans_settled, self.spans),
            "Settled quotes right": (self.quotes_right, self.quotes_settled),
        }
        return {name: f"{n / of:.1%}" if of else "–" for name, (n, of) in fractions.items()}


def measure_coverage(results: Results, routing: Routing) -> Coverage:
    """`results` are the built-in model's verdicts."""
    counts = Counter[str]()
    for contract, verdicts in results:
        route = routing.route(contract.document, verdicts)
        counts.update(
            characters=len(contract.document.text), characters_sent=sum(map(len, route.passages))
        )
        for name in contract.gold.keys() & verdicts.keys():
            gold, settled = contract.gold[name], _settled(name, verdicts[name], route)
            matches = match_officially(name, [q.text for q in settled], [s.text for s in gold])
            left = [span for span, row in zip(gold, matches, strict=True) if not row.any()]
            counts.update(
                spans=len(gold),
                spans_settled=len(gold) - len(left),
                spans_sent=sum(name in route.doubts and route.holds(span) for span in left),
                quotes_settled=len(settled),
                quotes_right=int(matches.any(axis=0).sum()),
            )
    return Coverage(**counts)


def coverage_report(log: RunLog, dataset: Dataset) -> str:
    """For a keyless run of the cascade, whose log holds the verdicts that were routed."""
    settings = dict(log.header.recipe["selector"].get("routing", {}))
    if not settings.pop("type", None) or log.header.model != "builtin":
        return ""
    shares = measure_coverage(log_results(log, dataset), Routing(**settings)).shares
    return table(list(shares), [list(shares.values())])


def _settled(name: str, verdict: Clause, route: Route) -> tuple[Quote, ...]:
    if name in route.doubts:
        return route.doubts[name].settled
    return verdict.spans if verdict.status is Status.FOUND else ()
