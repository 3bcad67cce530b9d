"""What a worker process does with the files of a job: the same calls as the command line's."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from clauselab.batch.task import read_named
from clauselab.batch.workers import guarded
from clauselab.documents.document import Document
from clauselab.errors import ClauselabError, UnreadableError
from clauselab.extraction.pipeline import extract_document, result_of
from clauselab.extraction.settings import Settings
from clauselab.reviews.api import ReviewTask
from clauselab.reviews.events import Event
from clauselab.web.config import Config
from clauselab.web.errors import ConflictError
from clauselab.web.jobs.helpers import Helpers
from clauselab.web.jobs.job import File, Job, State
from clauselab.web.jobs.saved import ANALYSES, COMPARISONS, SOURCES, Analysis, Source
from clauselab.web.jobs.schedule import Schedule
from clauselab.web.jobs.store import Store
from clauselab.web.jobs.unpacking import UNREAD
from clauselab.web.playbooks import review_options
from clauselab.web.stored_file import StoredFile

if TYPE_CHECKING:
    from clauselab.llm.client import Client

_store = cache(Store)


def warm_up(config: Config) -> None:
    extract_document(Document("This Agreement is governed by the laws of Ohio."), _settings(config))


def do(config: Config, job: Job, files: Sequence[File]) -> None:
    work = _Work(config, _store(config.home), job)
    if job.options.kind == "compare":
        work.compare(*files)
    elif job.options.hosted:
        work.with_hosted_model(files)
    else:
        work.examine(*files)


def read_source(upload: Path, name: str) -> Source:
    if upload.suffix == UNREAD:
        raise UnreadableError(upload.read_text("utf-8"))
    document = read_named(upload, name)
    if not document.printed_lines:
        return Source(document)
    from clauselab.web.pages.pictures import page_sizes

    return Source(document, page_sizes(upload))


@cache
def _settings(config: Config, hosted: bool = False) -> Settings:
    return Settings.choose(weights=config.weights, fast=config.fast, hosted=hosted)


@dataclass(frozen=True)
class _Work:
    config: Config
    store: Store
    job: Job
    llm: "Client | None" = None
    verifier: "Client | None" = None
    parse: Callable[..., Source] = guarded

    def examine(self, file: File) -> None:
        document = self._read(file)
        self.store.update(file, stage="extract")
        if self.job.options.kind == "review":
            reading = self._review(file, document)
        else:
            settings = _settings(self.config, self.job.options.hosted)
            reading = Analysis(extract_document(document, settings, self.llm))
        ANALYSES.save(self.store.source(file), reading)
        error = reading.result.error or (reading.review.error if reading.review else None)
        contract = StoredFile(self.store, replace(file, digest=document.digest))
        _ = contract.reading  # Load it before other writers have to wait.
        with self.store.database.transaction():
            self.store.update(
                file,
                state=State.FAILED if error else State.DONE,
                error=error,
                digest=document.digest,
                summary=contract.summary(),
            )

    def compare(self, *files: File) -> None:
        from clauselab.reviews.comparison.api import compare_documents

        documents = []
        for file in files:
            try:
                documents.append(self._read(file))
            except ClauselabError as error:
                raise ClauselabError(f"{file.name}: {error}") from error
        self.store.update(files[0], stage="compare")
        old, new = documents
        comparison = compare_documents(old, new, self._review_task)
        COMPARISONS.save(self.store.source(files[0]), comparison)
        with self.store.database.transaction():
            for file in files:
                self.store.update(file, state=State.DONE)

    def with_hosted_model(self, files: Sequence[File]) -> None:
        """All files in this process, which then ends: they share one cap and one private cache."""
        from clauselab.web.jobs.submission import connect_models

        os.environ["CLAUSELAB_CACHE"] = os.fspath(self.store.folder(self.job.id) / "replies")
        clients = connect_models(self.job.options)
        assert clients[0]
        # A parser's failure must cost one file, and PDFium may not be used from two threads.
        with closing(Helpers(self.config)) as parsers:
            work = replace(self, llm=clients[0], verifier=clients[1], parse=parsers.call)

            def attempt(file: File) -> None:
                try:
                    guarded(work.examine, file)
                except ClauselabError as error:
                    self.store.update(file, state=State.FAILED, error=str(error), summary=None)
                spent = sum(client.spent.cost or 0 for client in clients if client)
                Schedule(self.store).charge(self.job, spent)

            list(clients[0].map(attempt, files))

    def _review(self, file: File, document: Document) -> Analysis:
        def report(event: Event) -> None:
            self.store.update(file, stage=event.data["stage"])

        task = replace(self._review_task, verifier=self.verifier, emit=report)
        contract, review = task.examine(document, self.llm)
        standpoint = f"{self.job.options.playbook}/{review.document_type}/{review.role}"
        return Analysis(result_of(contract, task.settings), review, standpoint)

    @property
    def _review_task(self) -> ReviewTask:
        return ReviewTask(review_options(self.config, self.job.options), _settings(self.config))

    def _read(self, file: File) -> Document:
        """Text that has been corrected is never read again, so that the offsets hold."""
        upload = self.store.source(file)
        if StoredFile(self.store, file).corrections:
            with suppress(ConflictError):
                return SOURCES.load(upload).document
        self.store.update(file, stage="read")
        source = self.parse(read_source, upload, file.name)
        SOURCES.save(upload, source)
        return source.document
