"""Checkpoints without pickles. The Trainer saves the model; this adds the rest of its state."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file
from transformers import TrainerCallback, set_seed

OPTIMIZER = "optimizer.safetensors"


class Checkpoints(TrainerCallback):  # type: ignore[misc]
    """For a Trainer with `save_only_model`. Rates and random draws follow from the step."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # The optimizer is written last, so a checkpoint that was cut short has none.
        whole = (path.parent.name for path in folder.glob(f"checkpoint-*/{OPTIMIZER}"))
        self.done = max((int(name.partition("-")[2]) for name in whole), default=0)

    def at(self, step: int) -> Path:
        return self.folder / f"checkpoint-{step}"

    def on_train_begin(self, *_: Any, optimizer: Any, lr_scheduler: Any, **__: Any) -> None:
        if not self.done:
            return
        state: dict[int, dict[str, Any]] = defaultdict(dict)
        for key, tensor in load_file(self.at(self.done) / OPTIMIZER).items():
            number, name = key.split()
            state[int(number)][name] = tensor
        lr_scheduler.last_epoch = self.done
        groups = optimizer.state_dict()["param_groups"]
        for group, rate in zip(groups, lr_scheduler.get_lr(), strict=True):
            group["lr"] = rate
        optimizer.load_state_dict({"state": state, "param_groups": groups})

    def on_step_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        set_seed((args.seed + state.global_step) % 2**32)

    def on_save(self, args: Any, state: Any, control: Any, optimizer: Any, **_: Any) -> None:
        folder = self.at(state.global_step)
        (folder / "training_args.bin").unlink()  # A pickle, which nothing reads.
        tensors = {
            f"{number} {name}": tensor
            for number, moments in optimizer.state_dict()["state"].items()
            for name, tensor in moments.items()
        }
        save_file(tensors, draft := folder / "draft")
        draft.replace(folder / OPTIMIZER)
