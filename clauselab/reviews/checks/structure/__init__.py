"""Checks of numbering and cross-references."""
