"""Attention, backward: through two products and a softmax.

To learn where to look, a model needs the gradients of its queries, keys and
values. The forward pass took three steps, with root = sqrt(depth):

    score[i, j] = (the dot product of query[i] and key[j]) / root
    weights[i]  = softmax(score[i]), with hidden keys at -1e9 if causal
    out[i]      = the sum, over every key j, of weights[i, j] * value[j]

Work out the weights again, then go back through the steps, the last one first.

1. The mixing. As in a dense layer, each factor's slope is the other factor, and
   separate paths add up. weights[i, j] reaches each feature of out[i], and
   value[j] reaches every query's out:

    grad_weights[i, j] = the dot product of grad_out[i] and value[j]
    grad_value[j]      = the sum, over i, of weights[i, j] * grad_out[i]

2. The softmax. Take one query's row of weights, w, and of grad_weights, g. Each
   weight is e^score / total. Nudge score[j] by a tiny h. Its e^score grows by h
   times itself, which alone would add h * w[j] to w[j]. But the total grows
   too, by h * w[j] times itself, and so every weight w[k] in the row loses
   h * w[j] * w[k]. Multiply each move by its g, add up, and divide by h:

    average       = w[0] * g[0] + w[1] * g[1] + ...      one for each query
    grad_score[j] = w[j] * (g[j] - average)

   Once the mask has given a hidden key the weight 0, its grad_score is 0 too.

3. The scores. query[i] meets every key, and key[j] meets every query:

    grad_query[i] = the sum, over j, of grad_score[i, j] * key[j] / root
    grad_key[j]   = the sum, over i, of grad_score[i, j] * query[i] / root

Take the query [1], the keys [0] and [1], the values [10] and [20], and a
grad_out of [2]. The average is 0.269 * 20 + 0.731 * 40 = 34.62.

                    key 0    key 1
    weights         0.269    0.731
    grad_value      0.538    1.462
    grad_weights   20       40
    grad_score     -3.932    3.932
    grad_key       -3.932    3.932     grad_query = -3.932 * 0 + 3.932 * 1

As in attention, scores lie from -1000 to 1000, and with causal=True, query i
sees only keys 0 to i. Each sequence of a batch has gradients of its own.

Tools: those of attention, and np.sum with axis= and keepdims=. Your softmax
takes rank 1 to 3. Each sum in steps 1 and 3 is one matrix product: let the
shapes tell you which side needs its last two axes swapped.

In Keras: the gradients of one head of `keras.ops.dot_product_attention`. The
paper is "Attention Is All You Need" (Vaswani and others, 2017).
"""

import numpy as np

from softmax import softmax


def attention_backward(
    query: np.ndarray,
    key: np.ndarray,
    value: np.ndarray,
    grad_out: np.ndarray,
    causal: bool = False,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_query, grad_key, grad_value), shaped like query, key, value.

    query: (queries, depth)    value:    (keys, features)
    key:   (keys, depth)       grad_out: (queries, features)

    Or all four have a batch axis in front. Any axis may have size 1. The
    numbers of queries and keys may differ, unless causal is True. Leave the
    arguments unchanged.

    >>> query, key = np.array([[1.0]]), np.array([[0.0], [1.0]])
    >>> value, grad_out = np.array([[10.0], [20.0]]), np.array([[2.0]])
    >>> grads = attention_backward(query, key, value, grad_out)
    >>> np.allclose(grads[0], [[3.93224]])
    True
    >>> np.allclose(grads[1], [[-3.93224], [3.93224]])
    True
    >>> np.allclose(grads[2], [[0.537883], [1.462117]])
    True
    """
    root = key.shape[-1] ** 0.5
    scores = query @ key.mT / root  # mT swaps the last two axes only
    if causal:
        scores = np.where(np.tri(scores.shape[-1], dtype=bool), scores, -1e9)
    weights = softmax(scores)
    grad_weights = grad_out @ value.mT
    average = (weights * grad_weights).sum(axis=-1, keepdims=True)
    grad_products = weights * (grad_weights - average) / root
    return grad_products @ key, grad_products.mT @ query, weights.mT @ grad_out
