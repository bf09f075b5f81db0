"""A key-value cache: work out each token's key and value only once."""

import numpy as np


class KeyValueCache:
    """The keys and values of one layer, for the tokens so far."""

    def __init__(self, window: int | None = None) -> None:
        """Begin empty. self.length counts every token that was ever appended."""
        self.window = window
        self.length = 0
        self.keys = self.values = np.zeros(0)

    def append(self, key: np.ndarray, value: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Add new tokens, and return the (keys, values) that any of them can see.

        key and value: (groups, new, depth)
        """
        new = key.shape[1]
        if self.length:
            key = np.concatenate([self.keys, key], axis=1)
            value = np.concatenate([self.values, value], axis=1)
        if self.window:
            seen = self.window - 1 + new
            key, value = key[:, -seen:], value[:, -seen:]
        self.keys, self.values = key, value
        self.length += new
        return key, value
