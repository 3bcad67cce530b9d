"""Read a playbook's folder, and name the file and entry of every mistake in it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from clauselab.clauses.catalogue import full_catalogue
from clauselab.clauses.statements import nda_points
from clauselab.documents.text import fold
from clauselab.errors import UnreadableError, UsageError
from clauselab.files import decode, parse_toml
from clauselab.reviews.finding import Evidence
from clauselab.reviews.playbooks.playbook import OTHER, POLICY, WORDING, Chapter, Playbook, Rule
from clauselab.reviews.playbooks.queries import Phrase, QueryError, parse_phrase
from clauselab.reviews.playbooks.schema import (
    ApprovedWording,
    DocumentType,
    Overview,
    Pattern,
    Position,
    Risks,
    Strict,
)
from clauselab.reviews.rewrites import SLOT

SHIPPED = Path(__file__).with_name("shipped")
OVERVIEW, PATTERNS = "playbook.toml", "patterns"
TYPE, CLAUSES, RISKS = "type.toml", "clauses.toml", "risks.toml"
HEADING = re.compile(  # ## 4.1 Time to pay
    r"^ {0,3}#{1,6}[^\S\n]++(?:\d+[.)][\d.]*+[^\S\n]++)?([^\n]*)$", re.MULTILINE
)

E = TypeVar("E", bound=Strict)


def load_playbook(folder: Path | None = None) -> Playbook:
    """The checked playbook in a folder, or the shipped one. It is read again once it changes."""
    folder = folder or SHIPPED
    playbook, mistakes = _read(folder.absolute(), _stamps(folder))
    if mistakes or not playbook:
        more = f" (`clauselab playbook check` lists all {len(mistakes)})" if mistakes[1:] else ""
        raise UsageError(f"{folder}/{mistakes[0]}{more}")
    return playbook


def check_playbook(folder: Path) -> list[str]:
    return [f"{folder}/{mistake}" for mistake in _read(folder.absolute(), _stamps(folder))[1]]


def _stamps(folder: Path) -> tuple[object, ...]:
    if not (folder / OVERVIEW).is_file():
        raise UsageError(f"{folder} has no {OVERVIEW}; `clauselab playbook init` makes a playbook")
    files = sorted(path for path in (folder / OVERVIEW, *folder.glob("*/*.*")) if path.is_file())
    return tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in files)


@lru_cache(maxsize=8)
def _read(folder: Path, _stamps: object) -> tuple[Playbook | None, list[str]]:
    reader = _Reader(folder)
    return reader.playbook(), reader.mistakes


class _Reader:
    """Carries on past a mistake, but not to those that only follow from it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.mistakes: list[str] = []
        self.lists: dict[str, Phrase] = {}
        self.patterns: dict[str, Pattern] = {}

    def playbook(self) -> Playbook | None:
        data = self.toml(OVERVIEW)
        for name, source in dict(words if type(words := data.get("words")) is dict else {}).items():
            try:
                self.lists[name] = parse_phrase(str(source), self.lists)
            except QueryError as error:
                self.mistakes.append(f"{OVERVIEW}: words.{name}: {error}")
        overview = None if self.mistakes else self.entry(Overview, data, OVERVIEW)
        if not overview:
            return None
        for path in _visible(self.folder.glob(f"{PATTERNS}/*.toml")):
            self.read_patterns(f"{PATTERNS}/{path.name}")
        files = (file for name in (TYPE, CLAUSES) for file in self.folder.glob(f"*/{name}"))
        names = [folder.name for folder in _visible({file.parent for file in files})]
        if not names or any(name == OTHER or name != name.lower() for name in names):
            self.mistakes.append(
                f"*/{TYPE}: each type needs a folder, in lower case, not {OTHER!r}"
            )
        chapters = {} if self.mistakes else {name: self.chapter(name) for name in names}
        return Playbook(overview, {name: c for name, c in chapters.items() if c})

    def read_patterns(self, file: str) -> None:
        for name, data in self.toml(file).items():
            if name in self.patterns:
                self.mistakes.append(f"{file}: {name}: another file has a pattern of that name")
            elif pattern := self.entry(Pattern, data, f"{file}: {name}"):
                self.patterns[name] = pattern
                model = pattern.model
                if model and model not in nda_points() and model not in _catalogue_names():
                    self.mistakes.append(f"{file}: {name}: no model finds {model!r}")
                if not (pattern.case or model):
                    self.mistakes.append(f"{file}: {name}: it needs a case or a model")

    def chapter(self, name: str) -> Chapter | None:
        known = len(self.mistakes)
        data = self.toml(f"{name}/{TYPE}")
        about = None if self.mistakes[known:] else self.entry(DocumentType, data, f"{name}/{TYPE}")
        positions = self.entries(Position, f"{name}/{CLAUSES}", "clause", "id")
        wordings = self.entries(ApprovedWording, f"{name}/{WORDING}", "wording", "clause")
        rows = self.toml(f"{name}/{RISKS}").items()
        risks = {id: self.entry(Risks, row, f"{name}/{RISKS}: {id}") for id, row in rows}
        policy = list(_sections(self.text(f"{name}/{POLICY}"), f"{name}/{POLICY}"))
        if self.mistakes[known:] or not about:
            return None
        sections = {fold(section.heading): section for section in policy}
        rules = {}
        for position in positions:
            own = sorted((w for w in wordings if w.clause == position.id), key=lambda w: w.fallback)
            pattern = self.patterns.get(position.pattern or position.id)
            section, risk = sections.get(fold(position.policy)), risks.get(position.id)
            if pattern and section and risk:
                rules[position.id] = Rule(position, pattern, section, risk, tuple(own))
            gaps = [*_gaps(position, about, section, risk, own), *_misfits(position, pattern)]
            self.mistakes += [f"{name}/{file}: {position.id}: {gap}" for file, gap in gaps]
        strays = _strays(positions, risks, wordings, policy)
        self.mistakes += [f"{name}/{stray}" for stray in strays]
        return Chapter(about, rules, policy)

    def entries(self, kind: type[E], file: str, key: str, label: str) -> list[E]:
        data = self.toml(file)
        rows = data.pop(key, [])
        if data or not isinstance(rows, list):
            self.mistakes.append(
                f"{file}: {next(iter(data), key)}: start each entry with [[{key}]]"
            )
            return []
        labels = [row.get(label, "") if type(row) is dict else "" for row in rows]
        places = [f"{file}: {key} {n} ({text})" for n, text in enumerate(labels, 1)]
        return list(filter(None, map(self.entry, [kind] * len(rows), rows, places)))

    def entry(self, kind: type[E], data: object, where: str) -> E | None:
        try:
            return kind.model_validate(data, context=self.lists)
        except ValidationError as failure:
            for error in failure.errors():
                keys = [f"{key + 1}" if isinstance(key, int) else key for key in error["loc"]]
                cause = error["msg"].removeprefix("Value error, ")
                if error["type"] == "extra_forbidden":
                    cause = "unknown key" + _hint(keys[-1], kind.model_fields)
                if error["type"] != "too_short" or failure.error_count() == 1:
                    self.mistakes.append(": ".join(filter(None, [where, ".".join(keys), cause])))
            return None

    def toml(self, file: str) -> dict[str, Any]:
        try:
            return parse_toml(self.text(file), Path(file))
        except UsageError as error:
            self.mistakes.append(str(error))
            return {}

    def text(self, file: str) -> str:
        try:
            return decode((self.folder / file).read_bytes())
        except (OSError, UnreadableError) as error:
            self.mistakes.append(f"{file}: {getattr(error, 'strerror', error)}")
            return ""


def _sections(text: str, source: str) -> Iterator[Evidence]:
    parts = HEADING.split(text)
    for heading, prose in zip(parts[1::2], parts[2::2], strict=True):
        if prose.strip():
            yield Evidence(source, heading.strip(" #*"), " ".join(prose.split()), 1.0)


def _gaps(
    position: Position,
    about: DocumentType,
    section: Evidence | None,
    risks: Risks | None,
    wordings: list[ApprovedWording],
) -> Iterator[tuple[str, str]]:
    if position.only_as and position.only_as not in about.roles:
        yield CLAUSES, f"only_as must be {' or '.join(about.roles)}"
    if not section:
        yield POLICY, f"no section with text under the heading {position.policy!r}"
    if not risks:
        yield RISKS, "no risk rule"
    elif position.expect == "required" and not risks.missing:
        yield RISKS, 'a required clause needs a risk for missing, as in missing = "high"'
    if all(wording.fallback for wording in wordings):
        yield WORDING, "no approved wording that is not a fallback"
    slots = ("us", "them", *about.roles)
    for slot in {slot for wording in wordings for slot in SLOT.findall(wording.text)} - {*slots}:
        yield WORDING, f"{{{slot}}} cannot be filled in; the slots are {', '.join(slots)}"


def _misfits(position: Position, pattern: Pattern | None) -> Iterator[tuple[str, str]]:
    if not pattern:
        yield CLAUSES, f"no file in {PATTERNS}/ has a [{position.pattern or position.id}] pattern"
        return
    if (position.at_least or position.at_most) and not pattern.period:
        yield CLAUSES, "it limits a period, but its pattern has no period = [...]"
    for element in position.must_include:
        if element not in pattern.elements:
            yield (
                CLAUSES,
                f"its pattern has no element {element!r}{_hint(element, pattern.elements)}",
            )


def _strays(
    positions: list[Position],
    risks: Mapping[str, object],
    wordings: list[ApprovedWording],
    policy: list[Evidence],
) -> Iterator[str]:
    ids = Counter(position.id for position in positions)
    for earlier, position in enumerate(positions):
        if position.only_if and position.only_if not in [p.id for p in positions[:earlier]]:
            yield f"{CLAUSES}: {position.id}: only_if must name a clause above it"
    if not ids:
        yield f"{CLAUSES}: it lists no clause"
    for file, names in ((CLAUSES, ids), (POLICY, Counter(fold(s.heading) for s in policy))):
        yield from (f"{file}: {name}: it comes twice" for name in names if names[name] > 1)
    for file, named in ((RISKS, list(risks)), (WORDING, [wording.clause for wording in wordings])):
        for id in dict.fromkeys(id for id in named if id not in ids):
            yield f"{file}: {id}: {CLAUSES} has no such clause{_hint(id, ids)}"


def _hint(name: str, known: Iterable[str]) -> str:
    return "".join(
        f"; did you mean {close!r}?" for close in get_close_matches(name, list(known), 1)
    )


def _visible(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if not path.name.startswith((".", "~")))


@cache
def _catalogue_names() -> frozenset[str]:
    return frozenset(clause.name for clause in full_catalogue())
