"""Checks of how terms are defined and used."""
