"""Audits and derived results, for people and for programs."""
