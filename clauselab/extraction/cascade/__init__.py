"""The built-in model settles what it is sure of, and a language model is asked about the rest."""

from clauselab.extraction.cascade.reader import CascadeReader

__all__ = ["CascadeReader"]
