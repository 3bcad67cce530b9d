"""What is wrong inside a contract, whatever anyone's policy. Each `check` finds one sort."""
