"""The queue of jobs, its storage, and the processes that work through it."""
