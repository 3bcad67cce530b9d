"""How much of the machine a job may use."""

import os

MOST_THREADS = 4


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_threads() -> int:
    """For one contract. A worker is told to use one, since the other cores have contracts too."""
    return 1 if os.environ.get("OMP_NUM_THREADS") == "1" else min(cores(), MOST_THREADS)
