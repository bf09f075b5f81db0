"""The exercises of a course as pytest's tests."""
