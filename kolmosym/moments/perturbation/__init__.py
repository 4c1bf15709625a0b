"""Smooth statistics of sample means and covariances, expanded to second order in any dimension."""
