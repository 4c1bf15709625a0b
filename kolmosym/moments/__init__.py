"""Moments and laws of statistics, derived from their definitions."""
