"""Naming what a wrong answer does wrong."""
