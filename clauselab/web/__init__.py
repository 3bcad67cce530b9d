"""The browser workbench that `clauselab serve` starts."""
