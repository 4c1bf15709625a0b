"""Numeric code from derived results."""
