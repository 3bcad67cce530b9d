"""`clauselab benchmark`: an LLM, a fine-tuned transformer and the built-in model, side by side."""

import typer

CONTEXT = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}
"""Hands every argument on. The flags are made from the settings, which are slow to import."""


def benchmark(context: typer.Context) -> None:
    """Compare LLMs, a fine-tuned transformer and the built-in model: accuracy, latency, cost."""
    from clauselab.cli.benchmark_flags import main

    main(context.args)
