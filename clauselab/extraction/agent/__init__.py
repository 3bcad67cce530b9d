"""A language model that finds its own way through a long contract, one clause type at a time."""

from clauselab.extraction.agent.reader import AgentReader

__all__ = ["AgentReader"]
