"""Cases: calls with the results that TensorFlow gave for them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from nnkata import plain
from nnkata.calls import Call

# The check that is added where there are several functions, to catch state that they share.
ANY_ORDER = "calls in any order"


class Case(NamedTuple):
    call: Call
    forms: list[plain.Plain]  # the right results: more than one where conventions differ
    sizes: dict[str, int]  # of the named axes, so that shapes can be explained in words

    @property
    def named_sizes(self) -> dict[str, int]:
        """Without the axes that "..." stands for, whose names would mean nothing to a learner."""
        return {axis: size for axis, size in self.sizes.items() if not axis.startswith("extra_")}

    def expected(self, form: int) -> plain.Plain:
        return self.forms[min(form, len(self.forms) - 1)]


@dataclass(frozen=True)
class RecordedCheck:
    name: str
    cases: list[Case]
    note: str = ""
    needs_floats: bool = False
    is_hidden: bool = False

    @cached_property
    def functions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(case.call.function for case in self.cases))

    @cached_property
    def calls(self) -> list[Call]:
        return [case.call for case in self.cases]

    @cached_property
    def form_count(self) -> int:
        return max(len(case.forms) for case in self.cases)


def encode(checks: list[RecordedCheck]) -> bytes:
    return plain.dumps(
        [
            {
                "name": check.name,
                "note": check.note,
                "cases": [[*case.call, case.forms, case.sizes] for case in check.cases],
            }
            | ({"floats": True} if check.needs_floats else {})
            | ({"hidden": True} if check.is_hidden else {})
            for check in checks
        ]
    )


def decode(line: bytes) -> list[RecordedCheck]:
    return [
        RecordedCheck(
            check["name"],
            [_case(*fields) for fields in check["cases"]],
            check["note"],
            check.get("floats", False),
            check.get("hidden", False),
        )
        for check in plain.loads(line)
    ]


def _case(function: str, arguments: Any, forms: Any, sizes: Any) -> Case:
    return Case(Call(function, arguments), forms, sizes)
