"""Fine-tune one multi-label classifier with Hugging Face's Trainer. Needs the `encoder` extra."""

import random
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from math import ceil
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoModelForSequenceClassification,
    AutoTokenizer,
    PrinterCallback,
    Trainer,
    TrainerCallback,
    TrainingArguments,
    set_seed,
)

from clauselab.errors import UsageError
from clauselab.experiments.benchmark.checkpoints import Checkpoints
from clauselab.experiments.benchmark.model_card import ModelCard, Tuning
from clauselab.experiments.benchmark.windows import examples
from clauselab.extraction.labels import LabelledContract

CHECKPOINT_STEPS = 50


def fine_tune(
    card: ModelCard, contracts: Sequence[LabelledContract], folder: Path, say: Callable[[str], None]
) -> None:
    """Train what the card describes into a folder, from its last checkpoint if it has one."""
    tuning, checkpoints = card.tuning, Checkpoints(folder / "checkpoints")
    tokenizer = AutoTokenizer.from_pretrained(tuning.base_model)
    if tuning.window_tokens > tokenizer.model_max_length:
        raise UsageError(f"--window-tokens is over the model's {tokenizer.model_max_length}")
    shuffled = random.Random(tuning.seed).sample(contracts, len(contracts))
    held_out = ceil(tuning.validation_share * len(contracts))
    cutting = (tokenizer, tuning.window_tokens, tuning.window_overlap, tuning.seed)
    validation = examples(shuffled[:held_out], card.clauses, *cutting)
    training = examples(shuffled[held_out:], card.clauses, *cutting)
    if not training:
        raise UsageError("too few contracts have these clause types to train and validate on")
    model = _untrained(tuning, card.clauses, training)
    arguments = TrainingArguments(
        output_dir=str(checkpoints.folder),
        num_train_epochs=tuning.epochs,
        per_device_train_batch_size=tuning.batch_size,
        per_device_eval_batch_size=tuning.batch_size,
        warmup_steps=tuning.warmup,
        bf16=tuning.bf16,
        use_cpu=not torch.accelerator.is_available(),
        eval_strategy="epoch" if validation else "no",
        save_steps=CHECKPOINT_STEPS,
        save_total_limit=2,
        save_only_model=True,
        logging_steps=CHECKPOINT_STEPS,
        disable_tqdm=True,
        report_to="none",
        seed=tuning.seed,
    )
    progress = _Progress(replace(card, windows=len(training)), folder, say)
    trainer = Trainer(
        model,
        arguments,
        train_dataset=training,
        eval_dataset=validation,
        processing_class=tokenizer,
        compute_metrics=_window_f1,
        callbacks=[checkpoints, progress],
        optimizers=(_optimizer(model.to(arguments.device), tuning), None),
    )
    trainer.remove_callback(PrinterCallback)
    done = checkpoints.done
    steps = ceil(tuning.epochs * ceil(len(training) / arguments.train_batch_size))
    estimate = timedelta(seconds=round((steps - done) * _step_seconds(trainer, tuning.bf16)))
    say(
        f"{f'Resuming at step {done:,}' if done else 'Starting'}: {len(training):,} windows, "
        f"{steps:,} steps on {arguments.device}, about {estimate} (h:mm:ss) to go."
    )
    trainer.train(str(checkpoints.at(done)) if done else None)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    progress.write(finished=True)
    shutil.rmtree(checkpoints.folder)


def _untrained(tuning: Tuning, names: Sequence[str], training: Sequence[dict[str, Any]]) -> Any:
    set_seed(tuning.seed)
    model = AutoModelForSequenceClassification.from_pretrained(
        tuning.base_model,
        id2label=dict(enumerate(names)),
        problem_type="multi_label_classification",
        ignore_mismatched_sizes=True,
        # On a CPU, the backward pass of fused attention is slow in bf16.
        attn_implementation="eager" if tuning.bf16 and not torch.cuda.is_available() else None,
    )
    for module in model.modules():
        if isinstance(module, torch.nn.Dropout) and tuning.dropout is not None:
            module.p = tuning.dropout
    # Starting from each type's base rate spares the first steps from learning "mostly absent".
    *_, output = (module for module in model.modules() if isinstance(module, torch.nn.Linear))
    if output.bias is not None:
        output.bias.data = torch.tensor([row["labels"] for row in training]).mean(0).logit(1e-3)
    return model


def _optimizer(model: Any, tuning: Tuning) -> Any:
    body = set(model.base_model.parameters())
    head_rate = tuning.head_learning_rate or tuning.learning_rate
    groups = [
        {
            "params": [weights],
            "lr": tuning.learning_rate if weights in body else head_rate,
            "weight_decay": tuning.weight_decay if weights.ndim > 1 else 0,
        }
        for weights in model.parameters()
    ]
    return torch.optim.AdamW(groups, fused=True)


def _step_seconds(trainer: Any, bf16: bool) -> float:
    """Time one batch, forward and back, after another to warm up. The weights do not change."""
    batch = next(iter(trainer.get_train_dataloader()))
    for _ in range(2):
        began = time.perf_counter()
        with torch.autocast(trainer.args.device.type, torch.bfloat16, enabled=bf16):
            loss = trainer.model.train()(**batch).loss
        loss.backward()
        loss.item()
    trainer.model.zero_grad()
    return time.perf_counter() - began


def _window_f1(outcome: Any) -> dict[str, float]:
    said, gold = outcome.predictions >= 0, outcome.label_ids > 0
    return {"f1": float(2 * (said & gold).sum() / max(said.sum() + gold.sum(), 1))}


class _Progress(TrainerCallback):  # type: ignore[misc]
    """Reports progress, and keeps the card's times true across interruptions."""

    def __init__(self, card: ModelCard, folder: Path, say: Callable[[str], None]) -> None:
        self.card, self.folder, self.say = card, folder, say
        self.began = time.perf_counter(), time.process_time()

    def on_log(self, args: Any, state: Any, control: Any, logs: Any, **_: Any) -> None:
        step = f"step {state.global_step:,} of {state.max_steps:,}"
        if "loss" in logs:
            self.say(f"{step}: loss {logs['loss']:.4f}")
        if "eval_f1" in logs:
            loss, f1 = logs["eval_loss"], logs["eval_f1"]
            self.card = replace(self.card, validation={"loss": loss, "window_f1": f1})
            self.say(f"{step}: validation loss {loss:.4f}, F1 over windows {f1:.3f}")

    def on_save(self, *_: Any, **__: Any) -> None:
        self.write(finished=False)

    def write(self, finished: bool) -> None:
        replace(
            self.card,
            seconds=round(self.card.seconds + time.perf_counter() - self.began[0], 1),
            processor_seconds=round(
                self.card.processor_seconds + time.process_time() - self.began[1], 1
            ),
            finished=finished,
        ).save(self.folder)
