"""What each provision of a contract states, and who is bound by it."""
