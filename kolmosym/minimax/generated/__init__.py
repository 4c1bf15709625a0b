"""Formulas generated from the derivation."""
