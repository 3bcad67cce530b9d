"""Data sets, training, metrics, run logs and the phase runner."""
