"""What `clauselab benchmark` asks in a terminal. The menu only builds a command line."""

import re
import shlex
from collections.abc import Mapping, Sequence

from rich.columns import Columns
from rich.console import Console
from rich.prompt import Confirm, IntPrompt, Prompt
from rich.text import Text

from clauselab.experiments.benchmark.model_card import read_card
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.markdown import printable

FULL = "full run"


def ask(modes: Mapping[str, str], settings: BenchmarkSettings) -> list[str]:
    from clauselab.experiments.benchmark.testset import choose_clauses, open_labels

    console = _console()
    first, *rest = modes.items()
    offered = [first, (FULL, "fine-tune the transformer, then score every arm"), *rest]
    for number, (name, about) in enumerate(offered, 1):
        console.print(f"{number}. {name.replace('-', ' ').capitalize()}: {about}")
    numbers = [str(number) for number in range(1, len(offered) + 1)]
    mode, _ = offered[IntPrompt.ask("Which", console=console, choices=numbers, default=1) - 1]
    arguments = [] if mode == FULL else [f"--{mode}"]
    if mode != "show-settings":
        dataset = open_labels(settings)
        usual = [clause.name for clause in choose_clauses(dataset, settings)]
        chosen = _checklist(console, list(dict.fromkeys([*usual, *dataset.names])), usual)
        arguments += [f"--clause={name}" for name in chosen if chosen != usual]
    if mode in (FULL, "evaluate-only"):
        count = IntPrompt.ask("How many test contracts (0 for all)", console=console, default=0)
        folder = Prompt.ask("Folder for the results (Enter for a dated one)", console=console)
        arguments += [f"--max-samples={count}"] * bool(count)
        arguments += [f"--output={folder}"] * bool(folder)
    if mode in (FULL, "evaluate-only", "quick-test"):
        question = (
            "An LLM to send the contracts to, as anthropic:NAME or openai:NAME (Enter for none)"
        )
        model = Prompt.ask(question, console=console)
        arguments += [f"--model={model}"] * bool(model)
    console.print(f"Running: {shlex.join(['clauselab', 'benchmark', *arguments])}")
    return arguments


def may_train(settings: BenchmarkSettings) -> bool:
    """A day's work needs a plain yes. Where there is nothing to train, nobody is asked."""
    card = read_card(settings.model_dir)
    if (card and card.finished) or (settings.arm and "transformer" not in settings.arm):
        return True
    question = f"Fine-tune {settings.base_model} now? Without a GPU that can take a day"
    return Confirm.ask(Text(question), console=_console(), default=False)


def _console() -> Console:
    return Console(stderr=True, highlight=False, markup=False)


def _checklist(console: Console, names: Sequence[str], ticked: Sequence[str]) -> list[str]:
    chosen, numbered = set(ticked), {str(number): name for number, name in enumerate(names, 1)}
    while True:
        boxes = (
            Text(f"[{'x' if name in chosen else ' '}] {number:>2} {printable(name)}")
            for number, name in numbered.items()
        )
        console.print(Columns(boxes, column_first=True))
        typed = Prompt.ask("Numbers to toggle, all or none (Enter to go on)", console=console)
        if not typed and chosen:
            return [name for name in names if name in chosen]
        for word in re.findall(r"[^\s,]+", typed.lower()):
            if word in numbered:
                chosen ^= {numbered[word]}
            elif word in ("all", "none"):
                chosen = set(names if word == "all" else ())
            else:
                console.print(f"{word} is not on the list.")
