"""Warm-up and cosine decay: ease in, and ease out."""

import math


def warmup_cosine_rate(
    step: int, peak_rate: float, warmup_steps: int, total_steps: int, final_rate: float = 0.0
) -> float:
    """Return the learning rate at this step. 0 <= warmup_steps < total_steps."""
    if step < warmup_steps:
        return peak_rate * step / warmup_steps
    progress = min((step - warmup_steps) / (total_steps - warmup_steps), 1)
    share = (1 + math.cos(math.pi * progress)) / 2
    return final_rate + (peak_rate - final_rate) * share
