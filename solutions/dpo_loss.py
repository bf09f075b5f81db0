"""The DPO loss: teach a model which of two replies people prefer."""

import numpy as np


def reply_log_prob(logits: np.ndarray, tokens: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Return the log probability of each text's reply, (batch,).

    logits: (batch, time, vocabulary), as gpt_forward gives them for tokens
    tokens: (batch, time) integers    mask: (batch, time), True in the reply, and never at time 0
    """
    shifted = logits - logits.max(axis=-1, keepdims=True)
    log_probs = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    of_next = np.take_along_axis(log_probs[:, :-1], tokens[:, 1:, None], axis=-1)
    return (of_next[:, :, 0] * mask[:, 1:]).sum(axis=1)


def dpo_loss(
    chosen: np.ndarray,
    rejected: np.ndarray,
    frozen_chosen: np.ndarray,
    frozen_rejected: np.ndarray,
    beta: float = 0.1,
) -> float:
    """Return the mean loss. The four arrays are log probabilities, (batch,)."""
    margin = (chosen - frozen_chosen) - (rejected - frozen_rejected)
    return float(np.logaddexp(0, -beta * margin).mean())
