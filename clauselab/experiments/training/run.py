"""What `clauselab train` does: fit a model and write its folder, whole or not at all."""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from clauselab.clauses.catalogue import cuad_catalogue, full_catalogue
from clauselab.errors import UsageError
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.datasets import Dataset
from clauselab.experiments.out_of_fold import OUT_OF_FOLD, held_out_model, save_out_of_fold
from clauselab.experiments.training.adaptation import fit_adaptation
from clauselab.experiments.training.corrections import fit_lessons, from_labels, from_table
from clauselab.experiments.training.saved_logits import SAVED_LOGITS, load_logits
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model import weights
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.tokens import Indices
from clauselab.extraction.model.weights import ARRAYS, ENCODER, MANIFEST, SHIFTS, SHIPPED, TOKENIZER
from clauselab.extraction.questions.lessons import LESSONS
from clauselab.extraction.statements.model import STATEMENTS
from clauselab.sheets import SUFFIXES

MODEL_FILES = (
    *(ARRAYS, ENCODER, TOKENIZER, SAVED_LOGITS, OUT_OF_FOLD),
    *(SHIFTS, LESSONS, STATEMENTS, MANIFEST),
)

Report = Callable[[str], None]


def rebuild(dataset: Dataset, output: Path, checkpoints: Path | None, report: Report) -> None:
    """Fit the built-in model on CUAD's training contracts; its encoder too, given `checkpoints`."""
    from clauselab.experiments.training.stages import Training

    if not dataset.is_cuad:
        raise UsageError("that is not the official CUAD file; give labels of your own as --labels")
    contracts, names = dataset.split("train"), tuple(clause.name for clause in cuad_catalogue())
    with _model_folder(output) as folder:
        training = Training(contracts, names, report)

        def reread(sentences: Sequence[Indices]) -> list[Floats]:
            if checkpoints:
                from clauselab.experiments.training.rereader import fit_encoder

                fit_encoder(training, sentences, folder, checkpoints)
            else:
                _copy_shipped(folder, ENCODER, TOKENIZER, SAVED_LOGITS)
            return load_logits(folder, training.scored_texts, sentences)

        weights.save_weights(training.fit(reread), folder)
        save_out_of_fold(folder, [c.document for c in contracts], training.out_of_fold)
        weights.write_manifest(folder, names)


def rebuild_statements(corpus: Path, output: Path, checkpoints: Path, report: Report) -> None:
    """Fit the models of statements and questions on labels/, beside the shipped CUAD model."""
    from clauselab.experiments.training.statements.run import fit_statement_model

    with _model_folder(output) as folder:
        fit_statement_model(corpus, folder / STATEMENTS, checkpoints, report)
        _copy_shipped(folder, ARRAYS, ENCODER, TOKENIZER, OUT_OF_FOLD)
        weights.write_manifest(folder, held_out_model().names)


def adapt(labels: Path, output: Path, report: Report, party: str | None = None) -> None:
    """Write the built-in model together with what a user's labels add to it."""
    contracts: Sequence[LabelledContract] = ()
    if labels.suffix.lower() in SUFFIXES:
        corrections = from_table(labels, party)
    else:
        contracts = open_dataset(labels).contracts
        corrections = from_labels(contracts)
    contracts, catalogue = [_by_clause_type(each) for each in contracts], full_catalogue()
    learned = tuple(dict.fromkeys(name for contract in contracts for name in contract.gold))
    if not learned and not corrections:
        raise UsageError("the file labels no clause type")
    with _model_folder(output) as folder:
        base = held_out_model()
        if learned:
            new = ", ".join(name for name in learned if name not in catalogue) or "none"
            counts = f"contracts: {len(contracts):,}; clause types: {len(learned):,}"
            report(f"{counts}; new ones: {new}")
            known = weights.load_weights(SHIPPED, base.names).sentences.vocabulary
            fit_adaptation(contracts, learned, base, known).save(folder)
        if corrections:
            report(f"answers to learn from: {len(corrections):,}")
            fit_lessons(corrections, party).save(folder)
        _copy_shipped(folder, ARRAYS, ENCODER, TOKENIZER, OUT_OF_FOLD)
        refined = tuple(name for name in learned if name in catalogue and name not in base.names)
        weights.write_manifest(folder, base.names, learned, refined)


def _by_clause_type(contract: LabelledContract) -> LabelledContract:
    """In the catalogue's spelling. The questions are left out."""
    catalogue = full_catalogue()
    gold = {
        catalogue[name].name if name in catalogue else name: spans
        for name, spans in contract.gold.items()
        if name not in contract.answers
    }
    return LabelledContract(contract.number, contract.title, contract.document, gold)


@contextmanager
def _model_folder(output: Path) -> Iterator[Path]:
    """A draft that takes the place of `output`, which must be new, empty or an earlier model."""
    if output.exists() and (
        not output.is_dir() or any(path.name not in MODEL_FILES for path in output.iterdir())
    ):
        raise UsageError(f"--output {output} holds something other than a model; name a new folder")
    target = output.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".clauselab-", dir=target.parent) as scratch:
        draft = Path(scratch, "new")
        draft.mkdir()
        yield draft
        if target.exists():
            target.rename(Path(scratch, "old"))
        draft.rename(target)


def _copy_shipped(folder: Path, *files: str) -> None:
    for name in files:
        shutil.copyfile(SHIPPED / name, folder / name)
