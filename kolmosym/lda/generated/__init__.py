"""Formulas generated from the derivation, in float64 and in mpmath."""
