"""A call of an exercise's function: what a course records, and what an answer is given."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from nnkata import plain


class Signature(NamedTuple):
    required: list[str]
    defaults: dict[str, plain.Plain]
    results: list[str]  # the names of the results, where there are several
    by_name: Sequence[str] = ()  # required too, but keyword-only

    def spelt(self, function: str) -> str:
        optional = [f"{name}={value!r}" for name, value in self.defaults.items()]
        by_name = ["*", *self.by_name] if self.by_name else []
        return f"{function}({', '.join(self.required + by_name + optional)})"


class Call(NamedTuple):
    function: str
    arguments: dict[str, plain.Plain]


@dataclass(frozen=True, eq=False)
class Calls:
    """Calls to make in order. A whole class is sent the same ones, so they are encoded once."""

    items: list[Call]

    @cached_property
    def encoded(self) -> bytes:
        return pickle.dumps(("run", self.items), pickle.HIGHEST_PROTOCOL)
