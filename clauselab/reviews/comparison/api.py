"""`clauselab.compare`"""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from clauselab.batch.deadline import deadline
from clauselab.batch.inputs import AnyPath
from clauselab.batch.run import Machines
from clauselab.batch.workers import Workers
from clauselab.documents.document import Document
from clauselab.documents.readers import read_document
from clauselab.errors import ClauselabError, UnreadableError, UsageError
from clauselab.extraction.settings import Settings
from clauselab.reviews.api import ReviewTask
from clauselab.reviews.comparison.result import Comparison, Effects
from clauselab.reviews.comparison.texts import compare_texts
from clauselab.reviews.options import ReviewOptions


def compare(
    old: AnyPath,
    new: AnyPath,
    *,
    playbook: AnyPath | None = None,
    party: str | None = None,
    document_type: str | None = None,
    text_only: bool = False,
    weights: AnyPath | None = None,
    fast: bool = False,
    timeout: float = Machines.timeout,
) -> Comparison:
    """Compare two files of any format. The arguments are those of `clauselab compare`.

    A file that cannot be read raises `ClauselabError`, and a wrong call `UsageError`.
    """
    if text_only and (playbook or party or document_type or weights or fast):
        raise UsageError(
            "--text-only runs no review: leave out --playbook, --party, --type, --weights, --fast"
        )
    task, machines = None, Machines(timeout=timeout)
    with ThreadPoolExecutor(2) as threads, closing(Workers(machines.timeout)) as workers:
        versions = threads.map(_read, (old, new), (workers, workers))
        if not text_only:  # While the files are read, and whether or not they prove to differ.
            task = ReviewTask(
                ReviewOptions.choose(playbook, document_type, party),
                Settings.choose(weights=Path(weights) if weights else None, fast=fast),
            )
        before, after = versions
    try:
        with deadline(machines.timeout):
            return compare_documents(before, after, task)
    except UnreadableError as error:
        raise ClauselabError(f"comparing {before.source} with {after.source}: {error}") from error


def compare_documents(old: Document, new: Document, task: ReviewTask | None = None) -> Comparison:
    """`task` says how to review each version. Without it, only the texts are compared."""
    warnings = tuple(f"{side.source}: {note}" for side in (old, new) for note in side.warnings)
    rows, complete = compare_texts(old, new), old.complete and new.complete
    comparison = Comparison(old.source, new.source, rows, None, warnings, complete)
    if task is None:
        return comparison
    if not comparison.changes:
        return replace(comparison, effects=Effects())
    return _with_effects(comparison, old, new, task)


def _read(path: AnyPath, workers: Workers) -> Document:
    try:
        document: Document = workers.call(read_document, os.fspath(path))
    except UnreadableError as error:
        raise ClauselabError(f"{os.fspath(path)}: {error}") from error
    return document


def _with_effects(
    comparison: Comparison, old: Document, new: Document, task: ReviewTask
) -> Comparison:
    """Each version is reviewed by itself, against the policy for the old one's type."""
    from clauselab.extraction.pipeline import result_of
    from clauselab.reviews.comparison.effects import changed_answers, changed_findings

    before, first = task.examine(old)
    options = replace(task.options, document_type=first.document_type)
    after, second = replace(task, options=options).examine(new)
    a, b = result_of(before, task.settings), result_of(after, task.settings)
    rows, failed = comparison.rows, [review for review in (first, second) if review.error]
    effects = Effects(
        tuple(changed_answers(rows, a.clauses, b.clauses)),
        *(((), ()) if failed else changed_findings(rows, first.findings, second.findings)),
        assumptions=first.assumptions,
    )
    warnings = [f"{result.source}: {note}" for result in (a, b) for note in result.warnings]
    warnings += [f"{review.source}: {review.error}" for review in failed]
    return replace(comparison, effects=effects, warnings=tuple(warnings))
