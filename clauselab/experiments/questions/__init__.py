"""Experiments on questions: labelled contracts, the ways of reading them, and their scores."""
