"""From a document to its clauses: selectors, readers and the built-in model."""
