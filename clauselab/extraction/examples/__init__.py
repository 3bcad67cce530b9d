"""Find a clause type from examples of it, with no training."""
