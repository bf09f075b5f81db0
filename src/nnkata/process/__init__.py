"""All that needs a second process: workers, their limits, and TensorFlow at arm's length."""
