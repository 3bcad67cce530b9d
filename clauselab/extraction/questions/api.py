"""`clauselab.ask`, and the run that the command streams."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from clauselab.batch.inputs import AnyPath, AnyPaths, find_inputs
from clauselab.batch.run import Machines, Run, hosted_model, run_to_end
from clauselab.clauses.answer import ANSWERED
from clauselab.contract.company import load_company
from clauselab.documents.document import Document
from clauselab.errors import UsageError
from clauselab.extraction.questions.lists import read_questions
from clauselab.extraction.questions.result import AskResult, AskResults
from clauselab.extraction.settings import Settings
from clauselab.llm.interface import LLM

MOST_QUESTIONS = 500
LONGEST_QUESTION = 500


def prepare_asking(
    paths: AnyPaths,
    questions: str | Path | Iterable[str | Path] = (),
    *,
    party: str | None = None,
    model: str = "builtin",
    max_cost: float = 5.0,
    weights: AnyPath | None = None,
    fast: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = Machines.timeout,
) -> Run[AskResult, "AskTask"]:
    """Answer questions about files and folders. The arguments are those of `clauselab ask`.

    Each question is a string; a `Path` names a file that lists some. A file that cannot be read
    gives a result with an `error`. A wrong call raises `UsageError`.
    """
    given = [questions] if isinstance(questions, str | Path) else questions
    lists = (read_questions(each) if isinstance(each, Path) else [each] for each in given)
    texts = tuple(dict.fromkeys(text for each in lists for text in each))
    settings = contract_settings(Path(weights) if weights else None, fast)
    machines, inputs = Machines(jobs, scheduler, timeout), find_inputs(paths, timeout)
    check_questions(texts, settings.weights)
    task = AskTask(texts, settings, party, load_company().names)
    return Run(inputs, task, machines, hosted_model(model, max_cost))


ask = run_to_end(prepare_asking, AskResults)


def contract_settings(weights: Path | None = None, fast: bool = False) -> Settings:
    """The parties, law, term and cap are read as `extract` reads them."""
    return Settings.choose(ANSWERED, weights=weights, fast=fast)


def check_questions(texts: Sequence[str], weights: Path | None = None) -> None:
    from clauselab.documents.text import tidy
    from clauselab.extraction.questions.question import Form
    from clauselab.extraction.questions.understanding import understand
    from clauselab.extraction.statements.model import statement_model

    if not texts:
        raise UsageError("there is nothing to ask: give --question TEXT or --questions FILE")
    if len(texts) > MOST_QUESTIONS:
        raise UsageError(f"{len(texts):,} questions are too many: ask {MOST_QUESTIONS} at most")
    for text in texts:
        if len(text) > LONGEST_QUESTION:
            opening = tidy(text[:40])
            raise UsageError(f'"{opening}…" is over {LONGEST_QUESTION} characters: ask one thing')
        has_words = any(letter.isascii() and letter.isalpha() for letter in text)
        if not has_words or understand(text, statement_model(weights)).form is Form.NONE:
            raise UsageError(f'"{tidy(text)}" is not a question about what a contract says')


@dataclass(frozen=True)
class AskTask:
    questions: tuple[str, ...]
    settings: Settings
    party: str | None = None
    company_names: tuple[str, ...] = ()

    @property
    def result_type(self) -> type[AskResult]:
        return AskResult

    @property
    def depends_on(self) -> tuple[Path, ...]:
        return self.settings.depends_on

    def load(self) -> Callable[[Document, LLM | None], AskResult]:
        from clauselab.extraction.questions.pipeline import answerer_of, ask_contract

        names = (*filter(None, [self.party]), *self.company_names)
        return lambda document, llm: ask_contract(
            answerer_of(document, self.settings, names), self.questions, self.party, llm
        )
