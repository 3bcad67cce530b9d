"""Judge a contract, clause by clause, against a playbook."""
