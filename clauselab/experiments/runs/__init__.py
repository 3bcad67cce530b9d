"""Run a phase, and write its log and report."""
