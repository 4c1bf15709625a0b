"""Repairs: the smallest typo whose undoing makes a refuted claim provable."""
