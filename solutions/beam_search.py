"""Beam search: follow several texts at once, and keep the likeliest."""

from collections.abc import Callable

import numpy as np


def beam_search(
    next_log_probs: Callable[[list[int]], np.ndarray],
    width: int,
    steps: int,
    end_token: int | None = None,
) -> list[tuple[list[int], float]]:
    """Return at most width beams, best first, each as (tokens, total log probability).

    next_log_probs(tokens) gives (vocabulary,), and is first called with [].
    """
    beams: list[tuple[list[int], float]] = [([], 0.0)]
    for _ in range(steps):
        candidates = []
        for tokens, score in beams:
            if tokens[-1:] == [end_token]:
                candidates.append((tokens, score))
            else:
                for token, log_prob in enumerate(next_log_probs(tokens)):
                    candidates.append(([*tokens, token], score + log_prob))
        beams = sorted(candidates, key=lambda beam: -beam[1])[:width]
    return beams
