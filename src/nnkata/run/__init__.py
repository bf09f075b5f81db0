"""Finding an answer and calling it in this process. It needs only NumPy, and no thread."""
