"""The built-in model, widened to the whole catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from clauselab.clauses.answer import ANSWERED, EXPIRY, PARTIES, TERM, TITLE
from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause, Status
from clauselab.contract.contract import Contract
from clauselab.contract.rules import with_rules
from clauselab.documents.document import Document, per_document
from clauselab.extraction.recipe import ClauseModel, Stage
from clauselab.extraction.statements.by_example import find_by_example
from clauselab.extraction.statements.clause_types import find_type, tags_by_type
from clauselab.extraction.statements.masking import Mask
from clauselab.extraction.statements.model import statement_model
from clauselab.extraction.statements.reading import reading_of


@dataclass(frozen=True)
class ExtendedModel:
    """A model's own verdicts, helped by rules, with `Term` and the other types that are wanted.

    Those are read from their statements, or else by a user's examples. Where the model itself was
    trained on a type, it decides.
    """

    model: ClauseModel
    wanted: tuple[ClauseType, ...]

    @property
    def digest(self) -> str:
        return self.model.digest

    @property
    def folder(self) -> Path:
        return self.model.folder

    @property
    def names(self) -> tuple[str, ...]:
        term = [TERM] if EXPIRY in self.model.names else []
        others = (t.name for t in self.wanted if t.examples or t.name in tags_by_type())
        return tuple(dict.fromkeys([*self.model.names, *term, *others]))

    @property
    def learned(self) -> tuple[str, ...]:
        return self.model.learned

    def find(self, document: Document, stage: Stage = Stage.ENCODER) -> Mapping[str, Clause]:
        return _find(document, self, stage)


@per_document
def _find(document: Document, extended: ExtendedModel, stage: Stage) -> Mapping[str, Clause]:
    verdicts = with_rules(document, extended.model.find(document, stage))
    contract, known = (
        Contract(document, verdicts),
        {*extended.names} - {*extended.model.names, TERM},
    )
    others = [type_ for type_ in extended.wanted if type_.name in known]
    missed = _missed(extended, contract, verdicts)
    if not others and not missed:
        return verdicts
    reading = reading_of(document, Mask.of(contract.sides()), statement_model(extended.folder))
    more = {name: find_type(reading, name, stage is Stage.ENCODER) for name in missed}
    more = {name: clause for name, clause in more.items() if clause.status is Status.FOUND}
    for type_ in others:
        if type_.examples:
            more[type_.name] = find_by_example(reading, type_)
        else:
            more[type_.name] = find_type(reading, type_.name, stage is Stage.ENCODER)
    return verdicts | more


def _missed(
    extended: ExtendedModel, contract: Contract, verdicts: Mapping[str, Clause]
) -> list[str]:
    """CUAD holds few standard terms, so in those its types get a second look, by statements."""
    wanted = {type_.name for type_ in extended.wanted}
    if wanted & {*ANSWERED} - {TITLE, PARTIES}:
        wanted |= {*ANSWERED}  # These answers lean on each other.
    eligible = (wanted & tags_by_type().keys()) - {*extended.learned}
    missed = [
        n for n, each in verdicts.items() if n in eligible and each.status is not Status.FOUND
    ]
    return missed if missed and contract.is_standard_terms else []
