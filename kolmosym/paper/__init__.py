"""A paper as data: its LaTeX, its derivation files, and what its formulas mean."""
