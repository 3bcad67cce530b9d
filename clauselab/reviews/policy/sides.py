"""What a contract calls each side, and which of them we are."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import permutations

from clauselab.clauses.values.mention import fold, tidy
from clauselab.reviews.playbooks.queries import THEM, US, words_of
from clauselab.reviews.playbooks.schema import DocumentType

PROMISE = re.compile(
    r"\s(?:shall|will|may|must|agrees?|hereby|undertakes?|warrants?|represents|acknowledges"
    r"|desires|wishes)\b"
)
NEXT_PROMISE = re.compile(rf"\s[A-Z]\w*+{PROMISE.pattern}")  # ", and Acme shall"
ACTOR = re.compile(
    r"""(?: (?<![\w-]) (?: (?:\d*|[a-z]{1,2}[.-]?) [A-Z][\w&.-]* | \d+[a-z]+ )
            (?:\s[A-Z][\w&.-]*){0,2}                                 # Acme Cloud; eAcme; 3acme
          | \b (?: [a-z]+ing\sparty | (?:data\s)?[a-z][\w.-]*+ ) ) \Z    # data importer; acme.io
    """,
    re.VERBOSE,
)
OPENER = re.compile(r"(?i)(?:(?:the|if|each|either|neither|any|all|no|such|a|an|this)\s)*")
NOBODY = re.compile(
    r"""(?ix) (?:\S+\s)*
    (?: part(?:y|ies) | agreements? | terms? | services? | sections? | fees? | information | data
      | it | they | there | period | products? | software | addendum | dpa | m?nda | notices?
      | payments? | date | order | sow | work | materials? | claims? | law | schedule | exhibit
      | personnel | sub-?processors? | representatives? | affiliates? | users? | courts? | sccs
      | clauses? | letter | nothing | obligations? | provisions? | plan | amendment | page
      | contract | purpose | transaction | site | licen[sc]e | system | goods | subsection
      | state )"""
)
EITHER_SIDE = ("recipient", "discloser", "indemnitor", "indemnitee")
PRONOUNS = {"we": ("us", "our"), "you": ("your",)}
INTRODUCED = re.compile(r"""["“](\w[\w&. -]{1,30}?)[,.]?["”]\s*(?:\)|or\b)""")  # (the “Company”)
LABEL = re.compile(r"(\w[\w ]*?)\s*[:|]\s*\Z")  # PROVIDER: Acme
DEFINED_AS = re.compile(  # Acme ", of Leeds (the “Supplier”)", before any other party is named
    r"""(?: (?!\sand\s+[A-Z]) [^"“] ){0,300}? \( [^)"“]{0,60} ["“] ([^"”]{2,40}) ["”]""", re.VERBOSE
)
EITHER = re.compile(rf" (?:either (?:of )?)?(?:{US} or {THEM}|{THEM} or {US})(?= )")
EACH = re.compile(
    rf" (?:each of |both )?(?:{US} and {THEM}|{THEM} and {US})(?: each)?"
    "(?= (?:shall|will|may|agree) )"
)
BOILERPLATE = re.compile(
    " (?:but (?:is |are |shall |will )?not (?:be )?limited to|(?<=including )not limited to"
    "|without limitation)(?= )"
)
OPENING, MOST_NAMES = 1500, 30
RARE, BUSY = 0.04, 0.25
"""Shares of the busiest party's promises. Below the first, a name is ignored."""


@dataclass(frozen=True)
class Sides:
    names: Mapping[str, tuple[str, ...]]
    """For each of the two roles, what the contract calls that side, the commonest name first."""
    our_role: str

    def words(self, text: str) -> str:
        """`words_of`, with each side's names as `US` or `THEM`, and no "not limited to"."""
        pieces = self._name.split(text)
        words = "".join(
            self._marks.get(fold(piece), "") if position % 2 else words_of(piece)
            for position, piece in enumerate(pieces)
        )
        words = BOILERPLATE.sub("", words)
        if US in words and THEM in words:
            return EACH.sub(" each party", EITHER.sub(" either party", words))
        return words

    def taken_by(self, party: str, text: str) -> tuple[str, "Sides"] | None:
        """Our name, and the sides as we see them. "Acme as vendor" overrules what was found."""
        name, _, role = party.rpartition(" as ")
        role = fold(OPENER.sub("", role, count=1))
        if not name or role not in self.names:
            found = self.role_of(party, text)
            return (party, Sides(self.names, found)) if found else None
        names, found = dict(self.names), self.role_of(name, text)
        if not found:
            names[role] = (name, *names[role]) if fold(name) in fold(text) else names[role]
        elif found != role:
            names = dict(zip(names, reversed(names.values()), strict=True))
        return name, Sides(names, role)

    def role_of(self, party: str, text: str) -> str | None:
        """The role of a party that is given by role, by short name or by its name in the text."""
        wanted = fold(OPENER.sub("", party.strip(), count=1))
        roles = {fold(name): role for role, names in self.names.items() for name in (*names, role)}
        if wanted in roles or not (words := words_of(wanted).split()):
            return roles.get(wanted)
        for mention in re.finditer(r"(?i)\b" + r"\W{1,4}".join(words) + r"\b", text):
            label = LABEL.search(text, max(mention.start() - 40, 0), mention.start())
            defined = DEFINED_AS.match(text, mention.end())
            named = [match[1] for match in (label, defined) if match]
            if role := next(filter(None, (roles.get(fold(n).strip(",.")) for n in named)), None):
                return role
        return next((roles[name] for name in roles if name.split()[0] == words[0]), None)

    def slots(self, text: str, about: DocumentType) -> dict[str, str]:
        """How approved wording should name each side."""
        slots = {}
        for role, names in self.names.items():
            common = [name.lower() for name in about.roles[role].names]
            name = next((n for n in names if n not in common and fold(n) not in PRONOUNS), None)
            usual = name and 2 * text.count(f"he {name}") < text.count(name)
            slots[role] = name if name and usual else f"the {name or about.roles[role].names[0]}"
            slots["us" if role == self.our_role else "them"] = slots[role]
        return slots

    @cached_property
    def _marks(self) -> dict[str, str]:
        return {
            form: US if role == self.our_role else THEM
            for role, names in self.names.items()
            for name in map(fold, names)
            for form in (name, *PRONOUNS.get(name, ()))
        }

    @cached_property
    def _name(self) -> re.Pattern[str]:
        """A side's name, unless it only opens a longer term such as "Customer Data"."""
        names = sorted(self._marks, key=len, reverse=True)
        either = "|".join(r"\s+".join(map(re.escape, name.split())) for name in names) or "(?!)"
        longer = r"(?![\w-]|\ (?-i:[A-Z][a-z])|\ (?:data|content|personal)\b)"
        return re.compile(rf"(?<![\w-])(?:the\s+)?({either}){longer}", re.IGNORECASE)


def find_names(text: str, about: DocumentType) -> dict[str, tuple[str, ...]]:
    """A familiar name, such as "Supplier", tells its role. Any other goes by what it promises."""
    familiar = {fold(name): role for role, it in about.roles.items() for name in it.names}
    quoted = [n for n in map(tidy, INTRODUCED.findall(text, 0, OPENING)) if not NOBODY.fullmatch(n)]
    promises = _promises(text, {*familiar, *quoted})
    introduced = [name for name in quoted if _is_somebody(name) or name in promises]
    counts = Counter({name: len(made) for name, made in promises.items()})
    counts.update(introduced)
    most = max(counts.values(), default=0)
    ranked = [
        n for n, count in counts.most_common(MOST_NAMES) if n in introduced or count >= RARE * most
    ]

    def acts_as(name: str, role: str) -> int:
        return sum(
            about.roles[role].acts.matches(words_of(made)) for made in promises.get(name, ())
        )

    roles = {name: familiar[fold(name)] for name in ranked if fold(name) in familiar}
    for name in [name for name in roles if fold(name) in PRONOUNS]:  # Either side may write "we".
        roles[name] = max([roles[name], *about.roles], key=partial(acts_as, name))
    weighty = {role for n, role in roles.items() if n in introduced or counts[n] >= BUSY * most}
    vacant = [role for role in about.roles if role not in weighty]
    weight = {name: counts[name] * (1 + 2 * (name in introduced)) for name in ranked}
    strangers = [n for n in ranked if n not in roles and (weight[n] > 1 or text.count(n) > 2)]
    if not vacant:
        strangers = [
            n for n in strangers if weight[n] >= BUSY * most and fold(n) not in EITHER_SIDE
        ]
    strangers = [n for n in strangers if not any(_shortens(n, other) for other in strangers)]
    strangers = sorted(strangers, key=lambda name: -weight[name])[: len(vacant) or len(about.roles)]

    def fit(name: str, role: str) -> float:
        return acts_as(name, role) / (counts[name] + 1) + (role in vacant)

    best = max(permutations(about.roles), key=lambda order: sum(map(fit, strangers, order)))
    roles |= {name: role for name, role in zip(strangers, best, strict=False) if fit(name, role)}
    strangers = [name for name in strangers if name in roles]
    roles |= {n: roles[full] for n in counts for full in strangers if _shortens(n, full)}
    ordered = [name for name, _ in counts.most_common() if name in roles]
    return {role: tuple(name for name in ordered if roles[name] == role) for role in about.roles}


def _shortens(name: str, full: str) -> bool:
    return full.startswith(f"{name} ")


def _is_somebody(name: str) -> bool:
    return bool(name) and not (name.islower() or NOBODY.fullmatch(name))


def _promises(text: str, known: Container[str]) -> dict[str, list[str]]:
    """The words that follow "shall" and the like, by whoever stands before them."""
    promises: dict[str, list[str]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for promise in PROMISE.finditer(text):
        if actor := ACTOR.search(text, max(promise.start() - 50, 0), promise.start()):
            name = OPENER.sub("", tidy(re.split(r"\.\s|\n\n", actor[0])[-1]), count=1)
            if fold(name) in known or _is_somebody(name):
                name = spellings.setdefault(fold(name), name)
                made = text[promise.end() : promise.end() + 90]
                promises[name].append(NEXT_PROMISE.split(made)[0])
    return promises
