"""Calling a learner's answer, in this process or in a worker."""
