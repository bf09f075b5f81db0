"""A call of an exercise's function: what a course records, and what an answer is given."""

from collections.abc import Sequence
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
