"""Fit the built-in model, and its out-of-fold answers, from labelled contracts."""
