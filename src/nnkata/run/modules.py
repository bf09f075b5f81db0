"""A learner's answers as ordinary modules, for a lab or a test to call with no limits."""

from collections.abc import Collection, Mapping
from types import ModuleType

from nnkata.run.collect import Work
from nnkata.run.loader import Loader
from nnkata.run.program import Program
from nnkata.run.sources import Source


def load(
    work: Work,
    wanted: Mapping[str, Collection[str]],
    lent: Mapping[str, Source] | None = None,
    strict: bool = False,
) -> dict[str, ModuleType]:
    """For each exercise, a module with its functions and any other names that are wanted."""
    program = Program(work, lent or {})
    sources = {name: program.find(name, Source("")) or Source(f"{name}.py") for name in wanted}
    for name, source in sources.items():
        program.want(source, [*work.functions[name], *wanted[name]])
    loader = Loader(program)
    loaded = {name: loader.module(source) for name, source in sources.items()}
    if strict and loader.failures:
        raise loader.failures[0].error
    return loaded
