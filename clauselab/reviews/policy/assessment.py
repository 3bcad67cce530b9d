"""One contract against one playbook: the steps that the offline review and the agent both take."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from clauselab.documents.document import Document
from clauselab.documents.language import english_share
from clauselab.extraction.pipeline import MOSTLY_ENGLISH
from clauselab.extraction.result import Verdict
from clauselab.reviews.finding import Evidence
from clauselab.reviews.judgement import Outcome
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.playbooks.playbook import Playbook, Rule
from clauselab.reviews.playbooks.queries import Index
from clauselab.reviews.policy.classify import Classification, classify
from clauselab.reviews.policy.judge import Judge, Ruling, in_doubt
from clauselab.reviews.policy.second_search import SecondSearch
from clauselab.reviews.policy.sides import Sides, find_names
from clauselab.reviews.policy.statements import Statements

LEAST_CONFIDENCE = 0.8
"""Below it, the report suggests naming the type."""
FRAGMENT_SHARE = 0.6
"""A file that points to other terms and lacks this share of the required clauses is a fragment."""


@dataclass(frozen=True, eq=False)
class Assessment:
    playbook: Playbook
    classification: Classification
    assumptions: tuple[str, ...]
    rules: Mapping[str, Rule]
    judge: Judge
    party: str | None = None
    slots: Mapping[str, str] = field(default_factory=dict)
    """How approved wording names each side."""

    @classmethod
    def of(
        cls,
        document: Document,
        clauses: Mapping[str, Verdict],
        playbook: Playbook,
        options: ReviewOptions,
        chosen_by: str = "you",
    ) -> Self:
        statements = Statements.of(document)
        if options.document_type:
            kind = Classification(
                playbook.check_type(options.document_type), 1.0, f"{chosen_by} said so"
            )
        else:
            kind = classify(statements.body, statements.sample(), playbook)
        unsure = " If that is wrong, name the type." * (kind.confidence < LEAST_CONFIDENCE)
        chapter = playbook.chapters.get(kind.type)
        if not chapter:
            said = f"No playbook applies, because {kind.reason}, so only drafting was checked."
            judge = Judge(SecondSearch(statements, Index([]), clauses, Sides({}, "")))
            return cls(playbook, kind, (said + unsure,), {}, judge, options.party)
        about = chapter.about
        sides = Sides(find_names(statements.body, about), about.we_are)
        named = sides.taken_by(options.party, statements.body) if options.party else None
        party, sides = named or (_our_name(sides, clauses, statements.body), sides)
        rules = chapter.rules_for(sides.our_role)
        assumptions = [
            f"Reviewed as: {about.name}, because {kind.reason}.{unsure}",
            _about_side(sides, options.party, bool(named)),
        ]
        if skipped := [rule.position.name for id, rule in chapter.rules.items() if id not in rules]:
            assumptions.append(f"Left out, as they protect the other side: {'; '.join(skipped)}.")
        judge = Judge(SecondSearch(statements, statements.index(sides.words), clauses, sides))
        slots = sides.slots(statements.body, about)
        return cls(playbook, kind, tuple(assumptions), rules, judge, party, slots)

    @property
    def document(self) -> Document:
        return self.judge.search.statements.document

    @property
    def role(self) -> str | None:
        return self.judge.search.sides.our_role or None

    def search_policy(self, words: str) -> list[Evidence]:
        return self.playbook.search(self.classification.type, words)

    def rule_on_all(self) -> dict[str, Ruling]:
        rulings: dict[str, Ruling] = {}
        for id, rule in self.rules.items():
            rulings[id] = self.judge.rule_on(rule)
            basis = rulings.get(needed := rule.position.only_if or "")
            if basis and basis.outcome is Outcome.MISSING:
                summary = f"Does not arise, as “{self.rules[needed].position.name}” is missing."
                rulings[id] = Ruling(Outcome.COMPLIANT, summary, unseen=True)
            elif (
                basis
                and basis.outcome is Outcome.NEEDS_REVIEW
                and (basis.searched_again or rulings[id].unseen)
            ):
                rulings[id] = in_doubt(f"It depends on “{self.rules[needed].position.name}”.")
        return self.with_blind_spots(rulings)

    def with_blind_spots(self, rulings: Mapping[str, Ruling]) -> dict[str, Ruling]:
        """What was not read is never missing, and never known to be harmless."""
        reason = self._blind_spot(rulings)
        return {
            id: in_doubt(f"Not found, but {reason}.") if reason and ruling.unseen else ruling
            for id, ruling in rulings.items()
        }

    def _blind_spot(self, rulings: Mapping[str, Ruling]) -> str | None:
        if not self.document.complete:
            return "part of the file could not be read"
        if english_share(self.document.text) < MOSTLY_ENGLISH:
            return "some of the text is not in English"
        required = [rulings[id] for id, r in self.rules.items() if r.position.expect == "required"]
        lacking = sum(r.unseen or r.outcome is Outcome.NEEDS_REVIEW for r in required)
        index, overview = self.judge.search.index, self.playbook.overview
        points_away = any(query.occurs_in(index) for query in overview.other_terms)
        whole = overview.whole_terms and overview.whole_terms.occurs_in(index)
        if points_away and not whole and lacking > FRAGMENT_SHARE * len(required):
            return "this file seems to be only part of an agreement"
        return None


def _our_name(sides: Sides, clauses: Mapping[str, Verdict], text: str) -> str | None:
    answer = clauses["Parties"].answer if "Parties" in clauses else None
    names = (party.name for party in answer.parties) if answer else ()
    return next((name for name in names if sides.role_of(name, text) == sides.our_role), None)


def _about_side(sides: Sides, party: str | None, recognised: bool) -> str:
    called = {
        role: f"the {role}" + (f" (“{names[0]}”)" if names else "")
        for role, names in sides.names.items()
    }
    we = f"{called.pop(sides.our_role)} and the other side is {called.popitem()[1]}"
    if recognised:
        return f"You named {party}, so we are {we}."
    if party:
        return f"Could not tell which side {party} is, so assumed that we are {we}."
    return f"Assumed that we are {we}. If that is wrong, name your party."
