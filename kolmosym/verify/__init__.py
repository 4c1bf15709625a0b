"""Verdicts on claims, with their counterexamples and causes."""
