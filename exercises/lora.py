"""LoRA: fine-tune a large layer through two thin matrices.

To fine-tune is to train a finished model a little more, on your own data. That
takes a gradient, and Adam's m and v, for each of billions of weights. LoRA
(low-rank adaptation) freezes the weights, so that they never change, and trains
a narrow side path. Its width is called the rank: here, not a count of axes.

    thin   = a dense layer on x, with the weights a           (batch, rank)
    update = a dense layer on thin, with the weights b        (batch, outputs)
    out    = (a dense layer on x, with weights) + scale * update

No layer has a bias or an activation, and scale = alpha / rank, with the rank
read off a shape. Beside 4096 by 4096 weights, a and b of rank 8 hold just 0.4%
as many numbers. b starts as zeros, so that at first the model is as it was.
With rank 1 and alpha = 2:

    x = [1, 2]    weights = [[1, 0],    a = [[3],    b = [[1, -1]]
                             [0, 1]]         [1]]

Then thin = [5], update = [5, -5], and out = [1, 2] + 2 * [5, -5] = [11, -8].

Backwards, say that grad_out = [2, 1]. Nudge an update by h, and its out moves
by scale * h. So the gradient of update is scale * grad_out, or [4, 2]. Now use
dense_backward's rules on each layer, from the last to the first:

    b's layer read [5] and is handed [4, 2]:    grad_b = [[20, 10]]
        it hands back 4 * 1 + 2 * -1, so thin's gradient is [2]
    a's layer read [1, 2] and is handed [2]:    grad_a = [[2], [4]]
        it hands back [2 * 3, 2 * 1] = [6, 2]

The frozen weights get no gradient, but x still reaches the loss through them.
They hand back [2, 1], and the two paths add up: grad_x = [8, 3]. Do not divide
by the batch size.

After training, the side path can be merged away. Two dense layers with no bend
between them are one layer, whose weights are the matrix product of theirs.
Scale that, add it to weights, and one plain layer gives the same out.

Any axis may have size 1, and rank may be the largest. alpha is above 0. Leave
the arguments unchanged, and keep nothing between calls.

Tools: @ and .T.

In Keras: `Dense(units, use_bias=False, lora_rank=rank, lora_alpha=alpha)`.
The paper: Hu and others, "LoRA: Low-Rank Adaptation of Large Language Models".
"""

import numpy as np


def lora_forward(
    x: np.ndarray, weights: np.ndarray, a: np.ndarray, b: np.ndarray, alpha: float
) -> np.ndarray:
    """Return out, (batch, outputs).

    x: (batch, inputs)    weights: (inputs, outputs)
    a: (inputs, rank)     b: (rank, outputs)

    >>> x, weights = np.array([[1.0, 2.0]]), np.array([[1.0, 0.0], [0.0, 1.0]])
    >>> a, b = np.array([[3.0], [1.0]]), np.array([[1.0, -1.0]])
    >>> np.allclose(lora_forward(x, weights, a, b, 2.0), [[11, -8]])
    True
    """
    raise NotImplementedError


def lora_backward(
    x: np.ndarray,
    weights: np.ndarray,
    a: np.ndarray,
    b: np.ndarray,
    grad_out: np.ndarray,
    alpha: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_x, grad_a, grad_b), in the shapes of x, a and b.

    grad_out: (batch, outputs). The rest are as in lora_forward.

    >>> x, weights = np.array([[1.0, 2.0]]), np.array([[1.0, 0.0], [0.0, 1.0]])
    >>> a, b = np.array([[3.0], [1.0]]), np.array([[1.0, -1.0]])
    >>> grad_out = np.array([[2.0, 1.0]])
    >>> grad_x, grad_a, grad_b = lora_backward(x, weights, a, b, grad_out, 2.0)
    >>> np.allclose(grad_x, [[8, 3]])
    True
    >>> np.allclose(grad_a, [[2], [4]]), np.allclose(grad_b, [[20, 10]])
    (True, True)
    """
    raise NotImplementedError


def lora_merge(weights: np.ndarray, a: np.ndarray, b: np.ndarray, alpha: float) -> np.ndarray:
    """Return the weights, (inputs, outputs), of one layer with the same out.

    >>> weights = np.array([[1.0, 0.0], [0.0, 1.0]])
    >>> a, b = np.array([[3.0], [1.0]]), np.array([[1.0, -1.0]])
    >>> np.allclose(lora_merge(weights, a, b, 2.0), [[7, -6], [2, -1]])
    True
    """
    raise NotImplementedError
