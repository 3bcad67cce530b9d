"""Which type of document a contract is, from its title and from what it keeps talking about."""

from dataclasses import dataclass
from math import exp

from clauselab.contract.contract import Contract
from clauselab.reviews.playbooks.playbook import OTHER, Playbook
from clauselab.reviews.playbooks.queries import Index, searchable

TITLE_WEIGHT, MOST_FROM_SUBJECT, OTHER_SCORE, SHARPNESS = 1.5, 1.5, 0.75, 3.0


@dataclass(frozen=True)
class Classification:
    type: str
    confidence: float
    reason: str


def classify(contract: Contract, index: Index, playbook: Playbook) -> Classification:
    titled, title = _title(contract, playbook)
    scores, shares = {OTHER: OTHER_SCORE}, {}
    for name, chapter in playbook.chapters.items():
        matches = sum(1 for _ in chapter.about.subject.rows(index))
        shares[name] = matches / max(len(index.texts), 1)
        scores[name] = min(shares[name] / chapter.about.usual_share, MOST_FROM_SUBJECT)
    if titled:
        scores[titled] += TITLE_WEIGHT
    best = max(scores, key=scores.__getitem__)
    confidence = 1 / sum(exp(SHARPNESS * (score - scores[best])) for score in scores.values())
    reasons = [f"it calls itself “{title}”"] * (titled == best)
    if best != OTHER:
        reasons.append(f"{shares[best]:.0%} of its sentences are on that subject")
    reason = " and ".join(reasons) or "its title and subject fit no type in the playbook"
    return Classification(best, round(confidence, 3), reason)


def _title(contract: Contract, playbook: Playbook) -> tuple[str | None, str]:
    """The first name that the document gives itself and that belongs to some type."""
    titles = {name: chapter.about.titles for name, chapter in playbook.chapters.items()}
    titles[OTHER] = playbook.overview.other_titles
    for name in contract.names_for_itself:
        fitting = [type for type, query in titles.items() if query.matches(searchable(name))]
        if fitting:
            return fitting[0], name
    return None, ""
