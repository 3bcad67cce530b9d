"""The few CSS properties that decide whether text is seen, from a page's own style sheets.

A rule whose selector or medium cannot be judged here may show text, but never hides any.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2

PROPERTIES = {"display", "visibility", "text-decoration", "font-family", "mso-element", "mso-list"}
PROPERTIES |= {"vertical-align", "position", "top", "bottom"}
ANY_PROPERTY = re.compile(rf"(?<![\w-])(?:{'|'.join(PROPERTIES)})", re.IGNORECASE)
SCREEN = re.compile(r"\A\s*\Z|(?:\A|,)\s*(?:only )?(?:screen|all)\s*(?:,|\Z)", re.IGNORECASE)
NOT_THE_TEXT = re.compile(r"::|:(?:before|after|first-l|hover|focus|active)")
MOST_WAITING = 300
"""Each element is tried against this many steps for one feature at most, which bounds the time."""
INLINE = (1, 0, 0, 0)
"""The specificity of a `style` attribute."""


class Declaration(NamedTuple):
    """Of two for one property, the greater wins."""

    important: bool
    specificity: tuple[int, ...]
    order: int
    name: str
    value: str


@dataclass(eq=False)
class _Step:
    """One element of a selector, such as "p.old" in "div > p.old span"."""

    features: frozenset[str]
    following: dict[tuple[str, frozenset[str]], "_Step"] = field(default_factory=dict)
    """By combinator and features."""
    declarations: dict[str, Declaration] = field(default_factory=dict)


class Cascade:
    """Call `enter` and `leave` for every element, in order."""

    def __init__(self, sheets: Iterable[tuple[str, str]], ignore_case: bool) -> None:
        """Each sheet is its medium and its text."""
        self._ignore_case = ignore_case
        self._root = _Step(frozenset())
        self._order = 0
        for medium, sheet in sheets:
            self._add_rules(tinycss2.parse_stylesheet(sheet, True), bool(SCREEN.search(medium)))
        self._waiting: dict[str, dict[_Step, list[int]]] = defaultdict(dict)
        """By one of their features, the steps that may match next, and below which depths."""
        self._added: list[list[tuple[str, _Step]]] = [[]]
        self._for_children: set[_Step] = set()
        self._wait_for(self._root)

    def enter(self, tag: str, attributes: Mapping[str, str]) -> dict[str, str]:
        """The properties that are set on this element itself."""
        matched = self._matches(tag, attributes) if self._root.following else []
        self._added.append([])
        declarations = list(_inline(attributes.get("style", "")))
        for step in matched:
            self._wait_for(step)
            declarations += step.declarations.values()
        return {each.name: each.value for each in sorted(declarations)}

    def leave(self) -> None:
        for key, step in self._added.pop():
            self._waiting[key][step].pop()
            if not self._waiting[key][step]:
                del self._waiting[key][step]

    def _matches(self, tag: str, attributes: Mapping[str, str]) -> list[_Step]:
        names = [f".{name}" for name in attributes.get("class", "").split()]
        names.append(f"#{attributes.get('id', '')}")
        features = {"*", tag, *map(self._fold, names)}
        for name, value in attributes.items():
            features |= {f"[{name}", f"[{name}={value}"}
        return [
            step
            for feature in features
            for step, depths in self._waiting.get(feature, {}).items()
            if step.features <= features
            and (step not in self._for_children or depths[-1] == len(self._added))
        ]

    def _wait_for(self, matched: _Step) -> None:
        for (combinator, features), step in matched.following.items():
            key = min(features, key=lambda feature: feature[0] not in ".#[", default="*")
            if len(self._waiting[key]) >= MOST_WAITING and step not in self._waiting[key]:
                continue
            self._waiting[key].setdefault(step, []).append(len(self._added))
            self._added[-1].append((key, step))
            if combinator == ">":
                self._for_children.add(step)

    def _fold(self, name: str) -> str:
        return name.lower() if self._ignore_case else name

    def _add_rules(self, rules: Iterable[Any], certain: bool) -> None:
        pending = [(rule, certain) for rule in rules][::-1]
        while pending:
            rule, certain = pending.pop()
            if rule.type == "qualified-rule":
                self._add_rule(rule, certain)
            elif rule.type == "at-rule" and rule.content:
                applies = rule.lower_at_keyword == "layer" or (
                    rule.lower_at_keyword == "media" and SCREEN.search(_text(rule.prelude))
                )
                inner = tinycss2.parse_rule_list(rule.content, True)
                pending += [(each, certain and bool(applies)) for each in reversed(inner)]

    def _add_rule(self, rule: Any, certain: bool) -> None:
        settings = list(_settings(rule.content))
        for tokens in _selectors(rule.prelude) if settings else ():
            path, understood = self._path(tokens)
            features = [feature[0] for _, own in path for feature in own]
            ids, classes = features.count("#"), features.count(".") + features.count("[")
            specificity = (0, ids, classes + (not understood), len(features) - ids - classes)
            step = self._root
            for link in path:
                step = step.following.setdefault(link, _Step(link[1]))
            for name, value, important in settings:
                shows = name in ("display", "visibility") and value not in ("none", "hidden")
                if shows or (certain and understood):
                    self._order += 1
                    new = Declaration(important, specificity, self._order, name, value)
                    step.declarations[name] = max(new, step.declarations.get(name, new))

    def _path(self, tokens: Sequence[Any]) -> tuple[list[tuple[str, frozenset[str]]], bool]:
        """A selector's steps, and whether nothing had to be passed over."""
        path: list[tuple[str, set[str]]] = []
        combinator, prefix, understood = " ", "", True
        for token in tokens:
            if token.type == "whitespace":
                combinator = combinator or " "
            elif token == ">":
                combinator = ">"
            elif token in ("+", "~"):
                path, combinator, understood = path[:-1], " ", False
            elif token in (".", ":"):
                prefix = token.value
            else:
                if combinator:
                    path.append((combinator if path else " ", set()))
                if feature := self._feature(prefix, token):
                    path[-1][1].add(feature)
                elif token != "*":
                    understood = False
                combinator = prefix = ""
        return [(combinator, frozenset(features)) for combinator, features in path], understood

    def _feature(self, prefix: str, token: Any) -> str | None:
        if token.type == "ident" and prefix != ":":
            return self._fold(f".{token.value}") if prefix else str(token.lower_value)
        if token.type == "hash":
            return self._fold(f"#{token.value}")
        if token.type == "[] block" and re.fullmatch(r"[\w-]+(=.*)?", text := _text(token.content)):
            return f"[{text}"
        return None


def _selectors(tokens: Iterable[Any]) -> list[list[Any]]:
    selectors: list[list[Any]] = [[]]
    for token in tokens:
        if token == ",":
            selectors.append([])
        else:
            selectors[-1].append(token)
    return [selector for selector in selectors if not NOT_THE_TEXT.search(_text(selector))]


@lru_cache(maxsize=1024)
def _inline(style: str) -> tuple[Declaration, ...]:
    settings = _settings(style) if ANY_PROPERTY.search(style) else ()
    return tuple(
        Declaration(important, INLINE, order, name, value)
        for order, (name, value, important) in enumerate(settings)
    )


def _settings(block: Any) -> Iterator[tuple[str, str, bool]]:
    for each in tinycss2.parse_blocks_contents(block, True):
        if each.type == "declaration":
            name = each.lower_name.removesuffix("-line")
            if name in PROPERTIES:
                yield name, _text(each.value).lower(), each.important


def _text(tokens: Iterable[Any]) -> str:
    """The tokens without their quotation marks, and with "(" for whatever is in brackets."""
    return "".join(
        token.serialize()
        if token.type in ("dimension", "number")
        else str(getattr(token, "value", "("))
        for token in tokens
    ).strip()
