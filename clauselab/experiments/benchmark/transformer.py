"""The fine-tuned transformer as an arm. torch is imported only once it is known to be needed."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict

from clauselab.errors import ClauselabError
from clauselab.experiments.benchmark.arm import HERE, Arm, Profile
from clauselab.experiments.benchmark.model_card import ModelCard, read_card
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.benchmark.testset import TestSet, training_set
from clauselab.extras import require


def train(test_set: TestSet, settings: BenchmarkSettings, say: Callable[[str], None]) -> None:
    """Train into `model_dir`, or go on from its checkpoint. Other work there is never replaced."""
    require("encoder")
    folder = settings.model_dir
    digest, names, contracts = training_set(test_set, settings)
    wanted = ModelCard(settings.tuning, names, digest, tuple(c.document.digest for c in contracts))
    card = read_card(folder)
    if card is None and folder.exists() and any(folder.iterdir()):
        raise ClauselabError(f"{folder} holds other files; name an empty --model-dir")
    if card is None or not (card.finished or any(folder.glob("checkpoints/*"))):
        folder.mkdir(parents=True, exist_ok=True)
        (card := wanted).save(folder)
    if differences := card.differences(wanted):
        raise ClauselabError(
            f"the model in {folder} has other settings ({', '.join(differences)}); "
            + ("use it with --evaluate-only, or " if card.finished else "")
            + "name another --model-dir"
        )
    if card.finished:
        say(f"The model in {folder} is already trained.")
        return
    say(f"Fine-tuning {settings.base_model} into {folder}. Stop at any time: a rerun resumes.")
    with _hugging_face(settings.base_model):
        from clauselab.experiments.benchmark.finetune import fine_tune

        fine_tune(card, contracts, folder, say)


def trained(test_set: TestSet, settings: BenchmarkSettings) -> Arm:
    require("encoder")
    folder = settings.model_dir
    card = read_card(folder)
    if not (card and card.finished):
        state = "its training is unfinished" if card else "no model has been trained"
        raise ClauselabError(f"{state}; use --train-only")
    if set(card.clauses).isdisjoint(test_set.names):
        raise ClauselabError("it was trained on other clause types")
    if seen := sum(contract.document.digest in card.trained_on for contract in test_set.contracts):
        raise ClauselabError(f"it was trained on {seen} of the test contracts")
    tuning = card.tuning
    with _hugging_face(str(folder)):
        from clauselab.experiments.benchmark.classifier import Classifier

        model = Classifier(folder, tuning.window_tokens, tuning.window_overlap, settings.bf16)
    profile = Profile(
        f"fine-tuned {tuning.base_model.rstrip('/').rpartition('/')[2]}",
        HERE,
        cpu_time=settings.cpu_time,
        training_seconds=card.processor_seconds if settings.cpu_time else card.seconds,
        settings={
            **asdict(tuning),
            "training_and_validation_contracts": len(card.trained_on),
            "training_windows": card.windows,
            **{f"validation_{name}": round(value, 4) for name, value in card.validation.items()},
            "inference": f"{'bf16' if settings.bf16 else 'fp32'} on {model.device}",
            "threads": model.threads,
        },
    )
    with (folder / "model.safetensors").open("rb") as weights:
        digest = hashlib.file_digest(weights, "sha256").hexdigest()
    return Arm(
        "transformer", profile, tuning.base_model, lambda c: (model.read(c.document), True), digest
    )


@contextmanager
def _hugging_face(model: str) -> Iterator[None]:
    """Keep the library's chatter off the screen, and its failures to one line."""
    from safetensors import SafetensorError
    from transformers import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise ClauselabError(f"{model}: {str(error).strip().partition(chr(10))[0]}") from error
