"""Writing the marks and the feedback."""
