"""The readers that `clauselab extract --model` runs."""

from collections.abc import Sequence
from pathlib import Path

from clauselab.extraction.agent import AgentReader
from clauselab.extraction.cascade import CascadeReader
from clauselab.extraction.examples.labelled import read_examples
from clauselab.extraction.recipe import Reader, Stage


def choose_reader(stage: Stage, *, agent: bool = False, labels: Sequence[Path] = ()) -> Reader:
    corrections = read_examples(labels)
    return AgentReader(stage, corrections) if agent else CascadeReader(stage, corrections)
