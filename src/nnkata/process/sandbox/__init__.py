"""Workers for grading, which can reach nothing but their libraries and a scratch folder."""
