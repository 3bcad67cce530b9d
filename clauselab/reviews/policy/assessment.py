"""One contract against one playbook: the steps that the offline review and the agent both take."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from clauselab.contract.contract import Contract
from clauselab.contract.parties.sides import Sides
from clauselab.reviews.finding import Evidence
from clauselab.reviews.judgement import Outcome
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.playbooks.playbook import Playbook, Rule
from clauselab.reviews.playbooks.queries import Index
from clauselab.reviews.policy.classify import Classification, classify
from clauselab.reviews.policy.judge import Judge, Ruling, in_doubt
from clauselab.reviews.policy.second_search import SecondSearch
from clauselab.reviews.policy.statements import Statements
from clauselab.reviews.review import Step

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

    @classmethod
    def of(
        cls, contract: Contract, playbook: Playbook, options: ReviewOptions, chosen_by: str = "you"
    ) -> Self:
        statements = Statements.of(contract)
        if options.document_type:
            named = playbook.check_type(options.document_type)
            kind = Classification(named, 1.0, f"{chosen_by} said so")
        else:
            kind = classify(contract, statements.sample(), playbook)
        unsure = " If that is wrong, name the type." if kind.confidence < LEAST_CONFIDENCE else ""
        chapter = playbook.chapters.get(kind.type)
        sides = contract.sides(options.our_names, chapter.about.party_roles if chapter else None)
        rules = chapter.rules_for(sides.us.role) if chapter else {}
        if chapter:
            about_type = f"Reviewed as: {chapter.about.name}, because {kind.reason}."
        else:
            about_type = (
                f"No playbook applies, because {kind.reason}, so only drafting was checked."
            )
        assumptions = [about_type + unsure, _about_sides(sides, options.party)]
        others = chapter.rules.items() if chapter else ()
        if skipped := [rule.position.name for id, rule in others if id not in rules]:
            assumptions.append(f"Left out, as they protect the other side: {'; '.join(skipped)}.")
        steps = [
            Step("classify", "", about_type),
            Step("find_sides", options.party or "", assumptions[1]),
            Step("list_clauses", "", ", ".join(rules) or "none"),
        ]
        index = statements.index(sides) if rules else Index([])
        judge = Judge(SecondSearch(statements, index, sides), steps)
        return cls(playbook, kind, tuple(assumptions), rules, judge)

    @property
    def contract(self) -> Contract:
        return self.judge.search.statements.contract

    @property
    def sides(self) -> Sides:
        return self.judge.search.sides

    @property
    def slots(self) -> dict[str, str]:
        """How approved wording names each side. A side that is only guessed has no entry."""
        us, them = self.sides.us, self.sides.them
        sides = {"us": us, us.role: us, "them": them, them.role: them}
        return {slot: side.in_wording for slot, side in sides.items() if side.in_wording}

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
        rulings = self.with_blind_spots(rulings)
        for id, ruling in rulings.items():
            self.judge.steps.append(
                Step("record_finding", id, f"{ruling.outcome.label}: {ruling.summary}")
            )
        return rulings

    def with_blind_spots(self, rulings: Mapping[str, Ruling]) -> dict[str, Ruling]:
        """What was not read is never missing, and never known to be harmless."""
        reason = self._blind_spot(rulings)
        return {
            id: in_doubt(f"Not found, but {reason}.") if reason and ruling.unseen else ruling
            for id, ruling in rulings.items()
        }

    def _blind_spot(self, rulings: Mapping[str, Ruling]) -> str | None:
        if not self.contract.document.complete:
            return "part of the file could not be read"
        if not self.contract.is_fully_read:
            return "some of the text is not in English"
        required = [rulings[id] for id, r in self.rules.items() if r.position.expect == "required"]
        lacking = sum(r.unseen or r.outcome is Outcome.NEEDS_REVIEW for r in required)
        index, overview = self.judge.search.index, self.playbook.overview
        points_away = any(query.occurs_in(index) for query in overview.other_terms)
        whole = overview.whole_terms and overview.whole_terms.occurs_in(index)
        if points_away and not whole and lacking > FRAGMENT_SHARE * len(required):
            return "this file seems to be only part of an agreement"
        return None


def _about_sides(sides: Sides, party: str | None) -> str:
    us, them = (
        f"the {side.role}" + (f" (“{side.name}”)" if side.name else "")
        for side in (sides.us, sides.them)
    )
    we = f"we are {us} and the other side is {them}"
    if sides.doubt:
        advice = "No wording names a side. " if sides.are_guessed else ""
        advice += f'To settle it, name your party, as in "Acme as {sides.us.role}".'
        return f"The sides are in doubt, as {sides.doubt}. Assumed that {we}. {advice}"
    if party and not (sides.stated and party.startswith(sides.stated)):
        return f"Could not tell which side {party} is, so assumed that {we}."
    if sides.stated:
        return f"You named {sides.stated}, so {we}."
    return f"Assumed that {we}. If that is wrong, name your party."
