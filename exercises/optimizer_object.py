"""An optimizer as an object: it remembers, so that the loop need not.

adamw_update leaves the bookkeeping to its caller: an m and a v for every
parameter, and the count t. An optimizer object keeps all that to itself, and
training any model comes down to this:

    optimizer = AdamW(model.parameters())
    for x, labels in batches:
        logits = model(Tensor(x))
        loss, grad_logits = softmax_cross_entropy(labels, logits.data)
        logits.backward(grad_logits)
        optimizer.step()
        optimizer.zero_grad()

backward adds to each grad, so without zero_grad every batch's gradient would
pile up on those before it.

Each parameter has an m and a v of its own, which start as zeros. One step:

    1. Take the grads that the parameters hold now. Unless clip_norm is None,
       clip them all together, by their global norm.
    2. Count the step: t is 1 on the first, for every parameter alike.
    3. Give each parameter its AdamW update, and keep its new m and v. The
       betas and epsilon stay at their defaults. A grad of 0 is no exception.

Take data = [10], a learning_rate of 0.1 and a weight_decay of 0.5. As in adamw,
a grad of [2] leads to 9.4. Let the next grad be [0]. The decay leaves 8.93, and
m, which remembers the 2, carries the parameter on to 8.863.

The model holds the same Tensors, so change their data, and make no new ones.
You may put a new array in param.data or write into the old one, and likewise
for grad in zero_grad. Between steps, a caller changes only the grads and the
learning_rate, which may be 0. No two parameters share an array, and two
optimizers must not affect each other.

Tools: your adamw_update, in either of Adam's forms, and clip_by_global_norm.
Whatever you store in self is still there at the next call. None stands for "no
value": test for it with `is None`, or `is not None`. Keep the import of Tensor,
since the checks use it too.

In Keras: `optimizers.AdamW(global_clipnorm=...)`, whose `apply` is handed the
gradients. step and zero_grad are PyTorch's names.
"""

import numpy as np

from adamw import adamw_update
from clip_by_global_norm import clip_by_global_norm
from tensor_autograd import Tensor


class AdamW:
    """AdamW for a list of one or more different Tensors, of rank 1 or 2.

    Any axis may have size 1. weight_decay may be 0, but clip_norm may not.

    >>> param = Tensor(np.array([10.0]))
    >>> optimizer = AdamW([param], learning_rate=0.1, weight_decay=0.5)
    >>> param.grad = np.array([2.0])
    >>> optimizer.step()
    >>> optimizer.zero_grad()
    >>> optimizer.step()
    >>> round(float(param.data[0]), 3)
    8.863
    """

    def __init__(
        self,
        parameters: list[Tensor],
        learning_rate: float = 0.001,
        weight_decay: float = 0.004,
        clip_norm: float | None = None,
    ) -> None:
        """Keep the rate in self.learning_rate, where a caller may change it."""
        raise NotImplementedError

    def step(self) -> None:
        """Move each parameter's data. Leave its grad as it is, unclipped."""
        raise NotImplementedError

    def zero_grad(self) -> None:
        """Give each parameter a grad of zeros in its shape. Do nothing else."""
        raise NotImplementedError
