"""When a contract starts, ends and renews."""
