"""One way to call all six update rules, and the state that they need between steps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Update = Callable[..., Any]


@dataclass(frozen=True)
class Rule:
    update: Update  # (param, grad, state, t, learning rate) -> (param, *state)
    starts: tuple[float, ...]  # what each array of the state is filled with at first


def rules(
    sgd: Update, momentum: Update, adagrad: Update, rmsprop: Update, adadelta: Update, adam: Update
) -> dict[str, Rule]:
    """Name the functions given. The settings are Keras's defaults, but for a momentum of 0.9."""
    return {
        "sgd": Rule(lambda p, g, state, t, rate: [sgd(p, g, rate)], ()),
        "momentum": Rule(lambda p, g, state, t, rate: momentum(p, g, *state, rate, 0.9), (0,)),
        "adagrad": Rule(lambda p, g, state, t, rate: adagrad(p, g, *state, rate), (0.1,)),
        "rmsprop": Rule(lambda p, g, state, t, rate: rmsprop(p, g, *state, rate), (0,)),
        "adadelta": Rule(lambda p, g, state, t, rate: adadelta(p, g, *state, rate), (0, 0)),
        "adam": adam_rule(adam),
    }


def adam_rule(adam: Update) -> Rule:
    return Rule(lambda p, g, state, t, rate: adam(p, g, *state, t, rate), (0, 0))


class Optimizer:
    """Holds some parameters, and a rule's state for each."""

    def __init__(self, rule: Rule, params: list[np.ndarray]) -> None:
        self.rule = rule
        self.params = list(params)
        self.states = [[np.full_like(param, start) for start in rule.starts] for param in params]
        self.steps = 0

    def step(self, grads: list[np.ndarray], learning_rate: float) -> None:
        self.steps += 1
        for i, (param, grad) in enumerate(zip(self.params, grads, strict=True)):
            new = self.rule.update(param, grad, self.states[i], self.steps, float(learning_rate))
            # A right answer may turn float32 into float64, which would slow all that follows.
            self.params[i], *self.states[i] = (np.asarray(each, param.dtype) for each in new)
        if self.steps % 100 == 0:
            # The averages of a dead unit fade towards 0. Below 1e-38 a float32 is "subnormal",
            # and many processors then compute with it far more slowly. So end the fade early.
            self.states = [[np.where(abs(a) < 1e-25, 0, a) for a in s] for s in self.states]
