"""What a report says about a review, whatever its format."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from typing import IO

from clauselab.exports.formats import ReviewFormat, write_records
from clauselab.exports.markdown import write_markdown
from clauselab.exports.report import Fields, Heading, Part, Point, Remark, Tone, notices
from clauselab.exports.terminal import cut
from clauselab.reviews.finding import Evidence, Finding
from clauselab.reviews.inventory import Inventory
from clauselab.reviews.judgement import Judgement, Outcome
from clauselab.reviews.review import NOT_ADVICE, Review

EXTENSIONS = {ReviewFormat.TABLE: "txt", ReviewFormat.MARKDOWN: "md"}
FAULTS = (Outcome.VIOLATION, Outcome.MISSING)
FULL_REPORT_ONLY = ("Fallback", "Score")
LONGEST_EXCERPT, LONGEST_LINE, LONGEST_STEP = 60, 150, 300


def write_reviews(
    reviews: Iterable[Review], format: ReviewFormat, file: IO[bytes], rejected: bool = False
) -> None:
    """`rejected` shows the candidates that were not accepted. JSON always holds them."""
    parts = (part for review in reviews for part in review_report(review, rejected))
    match format:
        case ReviewFormat.JSON | ReviewFormat.JSONL:
            indent = 2 if format is ReviewFormat.JSON else None
            write_records((review.to_record() for review in reviews), file, indent)
        case ReviewFormat.MARKDOWN:
            write_markdown(parts, file)
        case ReviewFormat.HTML:
            from clauselab.exports.html import write_html

            write_html("Contract review", parts, file)
        case ReviewFormat.TABLE:
            from clauselab.exports.console import write_console

            # A failure is on standard error already.
            for review in (each for each in reviews if not each.error or each.transcript):
                write_console([*review_report(review, rejected, brief=True), Remark("")], file)


def report_paths(files: Sequence[str], folder: Path, format: ReviewFormat) -> list[Path]:
    """A report for each contract, laid out as the contracts are: "deals/a.pdf.review.md"."""
    paths = [Path(os.path.abspath(file)) for file in files]  # noqa: PTH100, since ".." must go
    root = os.path.commonpath([path.parent for path in paths])
    extension = EXTENSIONS.get(format, format.value)
    return [folder / f"{path.relative_to(root)}.review.{extension}" for path in paths]


def review_report(review: Review, rejected: bool, brief: bool = False) -> Iterator[Part]:
    yield Heading(f"Review of {review.source}", 1)
    yield Remark(NOT_ADVICE, Tone.QUIET)
    if not review.error:
        yield Remark(headline(review), Tone.STRONG)
    yield from notices(review.error, review.warnings)
    yield from (Remark(assumption, Tone.QUIET) for assumption in review.assumptions)
    hidden = FULL_REPORT_ONLY if brief and not rejected else ()
    for heading, points in _groups(review, rejected).items():
        if points:
            yield Heading(heading)
        for point in points:
            yield point._replace(notes=[note for note in point.notes if note[0] not in hidden])
    yield from _inventory(review.inventory, brief)
    if review.transcript:
        lines = ((s.tool, " → ".join(filter(None, s[1:]))) for s in review.transcript)
        yield Heading("Transcript")
        yield Fields([(tool, cut(said, LONGEST_STEP) if brief else said) for tool, said in lines])


def headline(review: Review) -> str:
    """Such as "Type: nda (confidence 0.99). Playbook: compliant 14. Drafting findings: 1."."""
    counts = Counter(judgement.outcome for judgement in review.judgements)
    tally = ", ".join(f"{o.label} {counts[o]}" for o in Outcome if counts[o])
    drafting = sum(finding.accepted for finding in review.drafting)
    return (
        f"Type: {review.document_type} (confidence {review.type_confidence:.2f}). "
        + (tally and f"Playbook: {tally}. ")
        + f"Drafting findings: {drafting}."
    )


def _groups(review: Review, rejected: bool) -> dict[str, list[Point]]:
    def judged(*outcomes: Outcome) -> list[Point]:
        chosen = (j for j in review.judgements if j.outcome in outcomes)
        return [judgement_point(judgement, review.finding_for(judgement)) for judgement in chosen]

    drafting = review.drafting
    return {
        "Against the playbook": judged(*FAULTS),
        "Needs review": judged(Outcome.NEEDS_REVIEW),
        "Drafting": [finding_point(finding) for finding in drafting if finding.accepted],
        "Compliant": judged(Outcome.COMPLIANT),
        "Rejected candidates": [finding_point(f) for f in drafting if rejected and not f.accepted],
    }


def _inventory(inventory: Inventory, brief: bool) -> Iterator[Part]:
    lists = {
        part.name.replace("terms", "defined terms").capitalize(): items
        for part in fields(inventory)
        if (items := getattr(inventory, part.name))
    }
    if lists:
        yield Heading("In the contract")
    for name, items in lists.items():
        labels = cut("; ".join(dict.fromkeys(item.label for item in items)), LONGEST_LINE)
        notes = [
            (label, f"{span.text} ({span.place})".removesuffix(" ()")) for label, span in items
        ]
        summary = labels if brief else ""
        yield Point(f"{name} ({len(items)})", summary=summary, notes=notes, settled=True)


def judgement_point(judgement: Judgement, finding: Finding | None) -> Point:
    preferred, *fallbacks = judgement.wording
    notes = [_cited(judgement.policy), ("Approved wording", preferred)]
    notes += [("Fallback", wording) for wording in fallbacks]
    if finding and judgement.outcome in FAULTS:
        notes += _traced(finding, shown=preferred)
    status, risk, settled = judgement.outcome.label, judgement.risk, not judgement.risk
    return Point(
        judgement.name, status, risk, judgement.summary, judgement.spans, notes, (), settled
    )


def finding_point(finding: Finding) -> Point:
    notes = (*map(_cited, finding.evidence), *_traced(finding))
    status = finding.kind.replace("_", " ")
    return Point(finding.summary, status, finding.risk, finding.rationale, finding.spans, notes)


def _cited(evidence: Evidence) -> tuple[str, str]:
    return ("Policy", f"{evidence.text} ({evidence.source}, “{evidence.heading}”)")


def _traced(finding: Finding, shown: str = "") -> Iterator[tuple[str, str]]:
    if rewrite := finding.rewrite:
        old, new = rewrite.span.text, rewrite.replacement.strip()
        old = old and f"“{cut(old, LONGEST_EXCERPT)}”"
        new = "the approved wording" if shown and new.endswith(shown) else new and f"“{new}”"
        change = (
            f"Replace {old} with {new}" if old and new else f"Add {new}" if new else f"Delete {old}"
        )
        others = f", in all {len(rewrite.edits)} places" if rewrite.elsewhere else ""
        yield ("Rewrite", f"{change}{others}.")
    if verdict := finding.verification:
        yield ("Verifier", f"{verdict.verdict} by {verdict.model}: {verdict.reason}")
    parts = finding.parts._asdict().items()
    measured = ", ".join(f"{name.replace('_', ' ')} {v:.2f}" for name, v in parts if v is not None)
    yield ("Score", f"{finding.score:.2f} ({measured})")
