"""Rebuild the models that read statements and answer questions."""
