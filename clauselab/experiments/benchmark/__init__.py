"""Compare ways to tell whether a contract has a clause: by accuracy, latency and cost."""
