"""A driver's case as a script that can be pasted below the answer."""

import ast
import re
import textwrap

from nnkata.calls import Call
from nnkata.course.stub import is_docstring
from nnkata.render import values


def of(call: Call, driver: str) -> str:
    """The driver's helpers, its arguments, and then its body."""
    *others, node = sorted(
        ast.parse(driver).body, key=lambda n: getattr(n, "name", "") == call.function
    )
    assert isinstance(node, ast.FunctionDef) and isinstance(node.body[-1], ast.Return)
    helpers = [ast.get_source_segment(driver, each) or "" for each in others]
    steps = [each for each in node.body[:-1] if not is_docstring(each)]
    rows = driver.split("\n")[steps[0].lineno - 1 : steps[-1].end_lineno] if steps else []
    body = "\n".join(
        [*textwrap.dedent("\n".join(rows)).splitlines(), *_results(node.body[-1].value)]
    )
    body = re.sub(rf"\b{node.args.args[0].arg}\.", "", body)
    names = [each.arg for each in node.args.args]
    defaults = zip(reversed(names), reversed(node.args.defaults), strict=False)
    lines = [each for each in helpers if each != "import numpy as np"]
    for name, value in call.arguments.items():
        is_code = isinstance(value, str) and f"eval({name})" in body
        body = body.replace(f"eval({name})", name) if is_code else body
        lines.append(f"{name} = {value if is_code else values.code(value, len(name) + 3)}")
    lines += [
        f"{name} = {ast.unparse(each)}" for name, each in defaults if name not in call.arguments
    ]
    return "\n".join([*lines, body])


def _results(returned: ast.expr | None) -> list[str]:
    if not isinstance(returned, ast.Dict):
        return [ast.unparse(returned)] if returned else []
    lines = []
    for key, value in zip(returned.keys, returned.values, strict=True):
        name, code = str(getattr(key, "value", "")), ast.unparse(value)
        if name != code:
            lines.append(f"{name} = {code}" if name.isidentifier() else f"{code}  # {name}")
    return lines
