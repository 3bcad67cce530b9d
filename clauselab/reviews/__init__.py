"""Playbooks, drafting checks, scoring, rewrites and the comparison of versions."""
