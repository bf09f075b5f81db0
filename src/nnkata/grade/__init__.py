"""Grading: submissions in, a gradebook out."""
