"""Find the clauses in a contract and quote them verbatim."""
