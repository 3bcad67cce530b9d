"""`clauselab eval` and its subcommands."""
