"""Formulas for the eye: read into atoms, marked, broken into lines, and set in TeX or MathML."""
