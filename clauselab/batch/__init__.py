"""Many files at once: finding them, reading them on every core, and resuming after a kill."""
