"""The expression that crashed, and what each of its parts was worth."""

import ast
from collections.abc import Sequence

from nnkata.run.outcome import Part


class Scene:
    def __init__(self, error: str, parts: Sequence[Part]) -> None:
        self.error = error
        self.nearest = "".join(parts[0].names) if parts else ""
        self._parts = {each.code: each for each in parts[1:]}
        try:
            [top] = ast.parse(parts[0].code).body
            self.node: ast.AST = top.value if isinstance(top, ast.Expr) else top
        except (IndexError, SyntaxError, ValueError, RecursionError):
            self.node = ast.Pass()

    def __getitem__(self, node: ast.AST) -> Part:
        code = ast.unparse(node)
        return self._parts.get(code, Part(code, ""))

    @property
    def others(self) -> list[Part]:
        return list(self._parts.values())

    def operands(self) -> tuple[Part, Part] | None:
        match self.node:
            case ast.BinOp(a, _, b) | ast.AugAssign(a, _, b) | ast.Compare(a, _, [b]):
                return self[a], self[b]
            case ast.Call(ast.Attribute(a, "dot"), [b]) | ast.Call(ast.Attribute(), [a, b]):
                return self[a], self[b]
        return None

    @property
    def callee(self) -> str:
        return ast.unparse(self.node.func) if isinstance(self.node, ast.Call) else ""


def quoted(part: Part, otherwise: str = "a value") -> str:
    return f"`{part.code}`" if len(part.code) <= 24 and part.code.count(" ") < 5 else otherwise
