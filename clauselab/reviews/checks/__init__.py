"""What is wrong inside a contract, whatever anyone's policy. Each module's `check` finds one sort."""
