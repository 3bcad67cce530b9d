"""What `clauselab train` does: fit a model and write its folder, whole or not at all."""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from clauselab.clauses.catalogue import cuad_catalogue, full_catalogue
from clauselab.errors import UsageError
from clauselab.experiments.datasets import Dataset
from clauselab.experiments.out_of_fold import OUT_OF_FOLD, held_out_model, save_out_of_fold
from clauselab.experiments.training.adaptation import fit_adaptation
from clauselab.experiments.training.saved_logits import SAVED_LOGITS, load_logits
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model import weights
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.tokens import Indices
from clauselab.extraction.model.weights import ARRAYS, ENCODER, MANIFEST, SHIFTS, SHIPPED, TOKENIZER

MODEL_FILES = (ARRAYS, ENCODER, TOKENIZER, SAVED_LOGITS, OUT_OF_FOLD, SHIFTS, MANIFEST)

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


def adapt(dataset: Dataset, output: Path, report: Report) -> None:
    """Write the built-in model together with what a user's labels add to it."""
    catalogue = full_catalogue()
    spellings = {n: catalogue[n].name if n in catalogue else n for n in dataset.names}
    contracts = [
        LabelledContract(
            c.number, c.title, c.document, {spellings[n]: s for n, s in c.gold.items()}
        )
        for c in dataset.contracts
    ]
    if not (learned := tuple(spellings.values())):
        raise UsageError("the file labels no clause type")
    with _model_folder(output) as folder:
        new = ", ".join(name for name in learned if name not in catalogue) or "none"
        report(f"contracts: {len(contracts):,}; clause types: {len(learned):,}; new ones: {new}")
        base = held_out_model()
        known = weights.load_weights(SHIPPED, base.names).sentences.vocabulary
        weights.save_shifts(fit_adaptation(contracts, learned, base, known), folder)
        _copy_shipped(folder, ARRAYS, ENCODER, TOKENIZER, OUT_OF_FOLD)
        weights.write_manifest(folder, base.names, learned)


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
