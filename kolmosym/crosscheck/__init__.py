"""Derived results against independent numerical routes."""
