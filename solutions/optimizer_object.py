"""An optimizer as an object: it remembers, so that the loop need not."""

import numpy as np

from adamw import adamw_update
from clip_by_global_norm import clip_by_global_norm
from tensor_autograd import Tensor


class AdamW:
    """AdamW for a list of Tensors, with clipping."""

    def __init__(
        self,
        parameters: list[Tensor],
        learning_rate: float = 0.001,
        weight_decay: float = 0.004,
        clip_norm: float | None = None,
    ) -> None:
        """Keep the rate in self.learning_rate, which a caller may change between steps."""
        self.parameters = parameters
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.clip_norm = clip_norm
        self.m = [np.zeros_like(param.data) for param in parameters]
        self.v = [np.zeros_like(param.data) for param in parameters]
        self.t = 0

    def step(self) -> None:
        """Move each parameter's data, using its grad. Leave every grad as it is."""
        grads = [param.grad for param in self.parameters]
        if self.clip_norm is not None:
            grads = clip_by_global_norm(grads, self.clip_norm)
        self.t += 1
        rate, decay = self.learning_rate, self.weight_decay
        for i, param in enumerate(self.parameters):
            updated = adamw_update(param.data, grads[i], self.m[i], self.v[i], self.t, rate, decay)
            param.data, self.m[i], self.v[i] = updated

    def zero_grad(self) -> None:
        """Set each parameter's grad to zeros of its shape."""
        for param in self.parameters:
            param.grad = np.zeros_like(param.data)
