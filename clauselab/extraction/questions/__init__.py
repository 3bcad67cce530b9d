"""A lawyer's own questions, answered from a contract."""
