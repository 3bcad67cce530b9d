"""What tells a party from a thing, and one role from the other, and the weights learned for it."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import log1p, sqrt
from pathlib import Path

from clauselab.clauses.values.names import name_key
from clauselab.contract.parties.candidates import GROUPS, OPENING, NameInUse
from clauselab.documents.clean import CleanText, Stretch

WEIGHTS = Path(__file__).with_name("weights.json")
_TOKEN = re.compile(r"[^\W\d_]+|'s|[^\w\s]")
_HELPERS = frozenset({"shall", "will", "may", "must", "agree", "agrees", "to", "not", "hereby"})

Features = dict[str, float]


@cache
def shipped_weights() -> dict[str, dict[str, float]]:
    """Log-odds by model and feature, as `experiments/training/sides.py` fitted them."""
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights


def log_odds(features: Features, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * value for name, value in features.items())


def party_features(clean: CleanText, candidates: Sequence[NameInUse]) -> Iterator[Features]:
    """For each candidate, the signs that it is a name for one of the two sides."""
    most = max((each.promises for each in candidates if not each.is_pronoun), default=0) or 1
    busiest = max((each.promises for each in candidates), default=0) or 1
    written_to_you = is_written_to_you(clean)
    for each in candidates:
        others = each.defined_with
        relatives = [other for other in candidates if shares_a_name(each, other)]
        capitals = sum(not clean[where].islower() for where in each.places) / len(each.places)
        first = each.places[0].start
        kind = "pronoun" if each.is_pronoun else "legal" if each.is_legal else "term"
        signs = {
            "": 1,
            "promises": log1p(each.promises) / 2,
            "share of promises": sqrt(each.promises / busiest),
            "share among names": sqrt(min(1, each.promises / most)),
            "uses": log1p(len(each.places)) / 2,
            "capitals": capitals,
            "articles": sum(_has_article(clean, where) for where in each.places) / len(each.places),
            "in the title": first < 120,
            "in the preamble": first < 1200,
            "first used late": first > OPENING,
            "named": each.is_named,
            "words": log1p(len(each.words)),
            "a group": not GROUPS.isdisjoint(each.words[1:]),
            "defined": bool(each.definitions),
            "defined early": any(where.start < 1500 for where in each.definitions),
            "defined with a pronoun": any(other.is_pronoun for other in others),
            "defined with a company": any(other.is_legal for other in others),
            "defined with a named party": any(other.is_named for other in others),
            "promises of its other names": _share(others, busiest),
            "promises of its relatives": _share(relatives, most),
            "has a named relative": any(other.is_named for other in relatives),
            "has a company as relative": any(other.is_legal for other in relatives),
            "has a relative defined with a pronoun": any(
                name.is_pronoun for other in relatives for name in other.defined_with
            ),
        }
        features = {f"{kind}: {name}": float(value) for name, value in signs.items() if value}
        features |= {f"{name}, to you": v for name, v in features.items() if written_to_you}
        yield features | _words(each) | _contexts(clean, each.places)


def role_features(clean: CleanText, names: Sequence[NameInUse]) -> Features:
    """For the names of one party, the signs of which role it has."""
    features = {"": 1.0, "is a company": float(any(n.is_company for n in names))}
    features["is a person"] = float(any(n.is_named and not n.is_company for n in names))
    for name in names:
        features |= _words(name)
    # In terms that speak to "you", a name with no article is as a rule the author's own.
    nouns = [where for name in names if not name.is_pronoun for where in name.places]
    bare = sum(not _has_article(clean, where) and not clean[where].islower() for where in nouns)
    features["is used as a proper name"] = bare / (len(nouns) + 1)
    if is_written_to_you(clean) and all(name.key != "you" for name in names):
        features |= {f"{name}, to you": value for name, value in features.items()}
    return features | _contexts(clean, [where for name in names for where in name.places])


def is_written_to_you(clean: CleanText) -> bool:
    return clean.lower.count(" you") > 2 * clean.lower.count(" shall ") + 1


def _has_article(clean: CleanText, where: Stretch) -> bool:
    return clean.lower.endswith((" the ", " a ", " an ", " any ", " such "), 0, where.start)


def shares_a_name(first: NameInUse, second: NameInUse) -> bool:
    """Whether one is the other in full, as "Quillon AI, Inc." is, or with its group."""
    short, long = sorted((first, second), key=lambda name: len(name.words))
    if first is second or short.is_pronoun or not short.words:
        return False
    rest = long.words[len(short.words) :]
    if long.words[: len(short.words)] != short.words:
        surname = long.is_named and not long.is_company and short.words == long.words[-1:]
        return surname or (long.is_legal and name_key(long.spelling) == name_key(short.spelling))
    return long.is_legal or GROUPS.issuperset(rest) or long.promises > 2 > short.promises


def _share(candidates: Sequence[NameInUse] | set[NameInUse], most: int) -> float:
    return sqrt(min(1, max((each.promises for each in candidates), default=0) / most))


def _words(candidate: NameInUse) -> Features:
    if candidate.is_legal:
        return {}
    last = candidate.key.rpartition(" ")[2]
    return {f"is {candidate.key}": 1, f"ends in {last}": 1, f"ends in -{last[-2:]}": 0.5}


def _contexts(clean: CleanText, places: Sequence[Stretch]) -> Features:
    """The words on either side of a name, and the verb that it is the subject of."""
    counts = Counter[str]()
    for start, end in places:
        before = ["", "", *_TOKEN.findall(clean.lower, max(0, start - 30), start)]
        after = [*_TOKEN.findall(clean.lower, end, end + 45), "", ""]
        verb = next(word for word in after if word not in _HELPERS)
        counts.update([f"{before[-1]} #", f"# {after[0]}", f"# {after[0]} {after[1]}"])
        counts[f"{before[-3 if before[-1] == 'the' else -2]} … #"] += 1
        if verb != after[0]:
            counts[f"# … {'not ' if 'not' in after[:3] else ''}{verb}"] += 1
    return {context: sqrt(count / (len(places) + 3)) for context, count in counts.items()}
