"""Collects derivation files as tests."""
