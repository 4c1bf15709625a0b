"""Exact algebra over declared ranges: equality, sign, limits and series."""
