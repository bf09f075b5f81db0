"""Verdicts and values as text."""
