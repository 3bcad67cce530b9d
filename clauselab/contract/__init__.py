"""A contract, read once: its parties and sides, definitions, references, title, law and term."""
