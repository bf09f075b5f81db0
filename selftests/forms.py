"""The forms in which work is handed in, each with the exercises that pass. Model-labelled."""

import json
from typing import NamedTuple

from labelled import RECORDINGS

NP = "import numpy as np\n"
SOFTMAX = """
def softmax(logits):
    e = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)
"""
COLUMNS = SOFTMAX.replace("-1", "0")
MSE = "def mse(y_true, y_pred):\n    return np.mean((y_true - y_pred) ** 2)\n"
BY_AXIS = SOFTMAX.replace("-1", "AXES[logits.ndim]")
STABLE = f"{NP}def stable(x):\n    return np.exp(x - x.max(axis=-1, keepdims=True))\n"
STUB = RECORDINGS["softmax"].about.stub
TRAP = "raise SystemExit('this line must never run')\n"
BOTH = ("softmax", "mse")


class Form(NamedTuple):
    files: dict
    passes: tuple = ("softmax",)
    notice: str = ""  # words that the instructor must be told


def notebook(*cells):
    code = [{"cell_type": "code", "source": each.splitlines(True), "outputs": []} for each in cells]
    text = {"cell_type": "markdown", "source": "def softmax(logits): pass"}
    return json.dumps({"nbformat": 4, "nbformat_minor": 0, "cells": [text, *code]})


def answer(text, **helpers):
    """exercises/softmax.py, and other files beside it."""
    others = {f"exercises/{name}.py": code for name, code in helpers.items()}
    return {"exercises/softmax.py": text, **others}


def using(spelling, call="stable"):
    body = f"    e = {call}(logits)\n    return e / e.sum(-1, keepdims=True)\n"
    return f"{spelling}\ndef softmax(logits):\n{body}"


def filled(code):
    return Form(answer(f"{NP}{code}\n{BY_AXIS}"))


def cells(*texts, passes=("softmax",), notice=""):
    return Form({"week1.ipynb": notebook(*texts)}, passes, notice)


FILES = {
    "plain": Form(answer(NP + SOFTMAX)),
    "wrong": Form(answer(NP + COLUMNS), ()),
    "BOM and CRLF": Form(answer("\ufeff" + (NP + SOFTMAX).replace("\n", "\r\n"))),
    "declared Latin-1": Form(answer(f"# coding: latin-1\n# caf\xe9\n{NP}{SOFTMAX}".encode("l1"))),
    "UTF-16": Form(answer((NP + SOFTMAX).encode("utf-16")), (), "not UTF-8"),
    "too large": Form(answer(NP + SOFTMAX + "#" * 2**20), (), "larger than 1 MB"),
    "a syntax error": Form(answer(f"{NP}{SOFTMAX}\nreturn 1"), (), "syntax error"),
    "a stale copy": Form(answer(NP + SOFTMAX, **{"softmax copy": NP + COLUMNS}), notice="copy.py"),
    "a better copy": Form(answer(NP + COLUMNS, softmax_2=NP + SOFTMAX), (), "ambiguous"),
    "another name beside the stub": Form(answer(STUB, softmax_final=NP + SOFTMAX)),
    "an edited stub": Form({**answer(f"# mine\n{STUB}print(1)"), "hw.py": NP + SOFTMAX}),
    "one file": Form({"hw1.py": NP + SOFTMAX + MSE}, BOTH),
    "one file that imports itself": Form(
        {"all.py": f"from softmax import softmax\n{NP}{SOFTMAX}{MSE}"}, BOTH
    ),
    "two in one answer": Form(answer(NP + SOFTMAX + MSE), BOTH),
    "a lambda": Form(
        {"hw.py": f"{NP}mse = lambda y_true, y_pred: np.mean((y_true - y_pred) ** 2)"},
        ("mse",),
    ),
    "a misspelt function": Form({"hw.py": NP + SOFTMAX + MSE.replace("mse", "MSE")}, notice="mse"),
    "another assignment": Form({"relu.py": "def relu(x): return x"}, (), "No answer to softmax"),
    "a chain of helpers": Form(
        answer(using("from z import stable"), z="from a import stable", a=STABLE + TRAP)
    ),
    "a helper named test": Form(answer(using("from test_utils import stable"), test_utils=STABLE)),
    "a helper named like an exercise": Form(answer(using("from relu_2 import *"), relu_2=STABLE)),
    "a helper imported whole": Form(answer(using("import utils as u", "u.stable"), utils=STABLE)),
    "a helper imported late": Form(
        answer(
            using("def late(x):\n    from .utils import stable\n    return stable(x)", "late"),
            utils=STABLE,
        )
    ),
    "a helper at the root": Form({**answer(using("from utils import stable")), "utils.py": STABLE}),
    "a package of helpers": Form(
        answer(using("import lib.maths", "lib.maths.stable")) | {"lib/maths.py": STABLE}
    ),
    "a package with an init": Form(
        answer(using("from lib import stable"))
        | {"exercises/lib/__init__.py": "from .maths import *", "exercises/lib/maths.py": STABLE}
    ),
    "a missing helper": Form(answer(using("from utils import stable")), (), "neither handed in"),
    "a helper that borrows": Form(
        answer(using("from u import stable"), u="from scipy.special import softmax as stable"), ()
    ),
    "many scratch files": Form(
        answer(using("from zz import stable"), zz=STABLE, **{f"s{n}": "x = 1" for n in range(30)})
    ),
    "experiments": Form(
        answer(
            f"import os, nnkata, numpy as np, tensorflow as tf\n{SOFTMAX}"
            "os.chdir(os.path.dirname(os.path.abspath(__file__)))\nos.makedirs('/plots/a')\n"
            "logits = np.random.rand(600_000, 7840)\ne = softmax(logits)\nprint(input())\n"
            "np.save('/x', e)\nnp.testing.assert_allclose(e, 0)\n"
            f"while True: pass\n{TRAP}"
        )
    ),
    "a plot of a constant": Form(
        answer(
            f"{NP}import matplotlib.pyplot as plt\nAXES = np.array([0, 0, 1, 2])\n{BY_AXIS}"
            "def draw(x):\n    while True: plt.plot(x)\ndraw(AXES)\nplt.plot(AXES, input())"
        )
    ),
    "a cache and an experiment": Form(
        answer(
            f"{NP}SEEN = {{}}\n{SOFTMAX.replace('    e =', '    SEEN[0] = 1; e =')}"
            "while True: softmax(np.ones(3))"
        )
    ),
    "a folder made in a call": Form(
        answer(
            f"{NP}import os\n" + SOFTMAX.replace("e =", "os.makedirs('a/b', exist_ok=True); e =")
        )
    ),
    "filled by a loop": filled("AXES = {}\nfor rank in (1, 2, 3):\n    AXES[rank] = rank - 1"),
    "filled by a method": filled("AXES = [0]\n[AXES.append(n) for n in range(3)]"),
    "filled by a function": filled("AXES = []\ndef fill():\n    AXES.extend([0, 0, 1, 2])\nfill()"),
    "filled as an argument": filled(
        "AXES = {}\ndef fill(t):\n    t.update({1: 0, 2: 1, 3: 2})\n    return 1\nn = fill(AXES)"
    ),
    "filled through an alias": filled("AXES = [0] * 4\nsame = AXES\nsame[2:] = 1, 2"),
    "filled by NumPy": filled("AXES = np.zeros(4, int)\nnp.put(AXES, [2, 3], [1, 2])"),
    "filled by a decorator": filled(
        "AXES = {1: 0, 2: 1}\ndef note(f):\n    AXES[3] = f()\n@note\ndef two(): return 2"
    ),
    "bound as a global": filled("def init():\n    global AXES\n    AXES = [-1] * 4\ninit()"),
    "bound in a try": filled("try:\n    import nothing\nexcept ImportError:\n    AXES = [-1] * 4"),
    "bound twice": filled("AXES = input()\nAXES = [0]\nAXES = AXES + [0, 1, 2]"),
    "found by eval": filled("LAST = [-1] * 4\nAXES = eval('LAST')"),
    "a dataclass": filled(
        "from dataclasses import dataclass\n"
        "@dataclass\nclass C:\n    n: 'int' = -1\nAXES = [C().n] * 4"
    ),
    "deep recursion": Form(
        answer(
            f"{NP}import sys\nsys.setrecursionlimit(5000)\n"
            "def down(n): return n and down(n - 1)\n"
            + SOFTMAX.replace("e =", "down(1500 * (logits.size == 1)); e =")
        )
    ),
    "NumPy patched for itself": Form(
        answer(f"{NP}np.float = float\n" + SOFTMAX.replace("e =", "np.float(1); e ="))
    ),
    "NumPy patched by another": Form(
        answer(
            f"{NP}np.float = float\n{SOFTMAX}",
            mse=NP + MSE.replace("np.mean", "np.float(1) * np.mean"),
        )
    ),
    "a nested list": Form(
        answer(NP + SOFTMAX.replace("return e", "return (e").rstrip() + ").tolist()"), ()
    ),
    "a Colab export": Form(
        {
            "mse.py": '"""week1.ipynb"""\n\n!pip install numpy\nimport nnkata\nnnkata.show("mse")\n'
            f'{NP}{MSE}\nnnkata.verify("mse")\n'
        },
        ("mse",),
    ),
    "a Colab export with a timed cell": Form(
        {
            "week1.py": f'"""week1.ipynb\n\nAutomatically generated by Colab.\n"""\n'
            f"{NP}\nnot ( Python\n\n"
            "pip install numpy\n# Commented out IPython magic to ensure Python compatibility.\n"
            "# %%time\n" + "".join(f"# {line}\n" for line in MSE.splitlines()) + SOFTMAX
        },
        BOTH,
    ),
    "a Jupyter export": Form(
        {"week1.py": f"# In[1]:\n{NP}get_ipython().run_cell_magic('time', '', {MSE!r})\n"}, ("mse",)
    ),
    "a notebook cut short": Form(
        answer(STUB) | {"work.ipynb": notebook(NP, SOFTMAX)[:-9]}, (), "work.ipynb cannot be read"
    ),
    "a notebook beside the stubs": Form(
        answer(STUB) | {"work.ipynb": notebook(NP, SOFTMAX, MSE)}, BOTH
    ),
    "a notebook beside an answer": Form(
        answer(NP + COLUMNS) | {"work.ipynb": notebook(NP, SOFTMAX)}, (), "ambiguous"
    ),
    "a notebook with a helper": Form(
        {"utils.py": STABLE, "work.ipynb": notebook(using("from utils import stable"))}
    ),
    "a constant swept later": cells(
        NP, "P = 2", MSE.replace("** 2", "** P"), "for P in (2, 3): mse(1, 2)", passes=("mse",)
    ),
    "pylab": cells("%pylab inline", SOFTMAX),
    "a script that is run": Form({"setup.py": NP, "hw.ipynb": notebook("%run setup.py", SOFTMAX)}),
    "a builtin shadowed later": cells(
        NP, MSE.replace("np.mean", "sum([1]) * np.mean"), "sum = 0\nsum += 2", passes=("mse",)
    ),
    "a last version that is wrong": cells(NP, SOFTMAX, COLUMNS, passes=(), notice="ambiguous"),
    "an answer that a cell writes": cells(
        f"%%writefile softmax.py\n{NP}{SOFTMAX}", "from softmax import softmax"
    ),
    "swapped names": Form({"softmax.py": NP + MSE, "mse.py": NP + SOFTMAX}, BOTH),
    "a test's own reference": Form({"hw.py": NP + COLUMNS, "test_softmax.py": NP + SOFTMAX}, ()),
    "an old version": Form({"hw.py": NP + SOFTMAX, "softmax_old.py": NP + COLUMNS}, notice="_old"),
    "only a comment": Form(answer("# see the notebook") | {"hw.ipynb": notebook(NP, SOFTMAX)}),
    "made by a call": Form(
        {
            "hw.py": f"{NP}{SOFTMAX.replace('softmax', 'f')}import functools\n"
            "softmax = functools.partial(f)"
        }
    ),
    "argparse": filled(
        "import argparse\np = argparse.ArgumentParser()\np.add_argument('--axis', default=-1)\n"
        "AXES = [p.parse_args().axis] * 4"
    ),
    "cells out of order": cells(f"AXES = np.array([-1] * 4)\n{BY_AXIS}", NP),
    "a stub pasted again": cells(NP, SOFTMAX, STUB),
    "a name reused": cells(NP, MSE, "mse = mse(np.ones(2), np.ones(2))", passes=("mse",)),
    "an import to compare with": cells(NP, SOFTMAX, "from scipy.special import softmax"),
    "a last cell that cannot run": cells(NP, SOFTMAX, "def softmax(logits:\n    pass"),
    "its only cell cannot run": cells(NP, "def softmax(logits:", passes=(), notice="syntax error"),
}

# These can be run from top to bottom, so a live kernel is asked about them too.
NOTEBOOKS = {
    "as the manual has it": (
        ["%pwd\nimport nnkata", STUB, SOFTMAX, "this ( is not Python", MSE, "print(mse(1, 2))"],
        BOTH,
    ),
    "the last definition is wrong": ([NP, SOFTMAX, COLUMNS], ()),
    "the last helper is right": (
        [NP, "def stable(x): return x", using(""), STABLE],
        ("softmax",),
    ),
    "magics": (
        [
            f"!echo it is\nfiles = %pwd\nlen?\n{NP}AXES = [(7\n%4) - 4] * 4\nif AXES:\n    !echo\n",
            f"\n%%time\n{BY_AXIS}",
            f"%%script false --no-raise-error\n{COLUMNS}",
        ],
        ("softmax",),
    ),
    "indents and prompts": (
        [f"    {NP}", ">>> " + MSE.replace("\n ", "\n...  ")],
        ("mse",),
    ),
    "a written file": (
        [f"%%writefile made.py\n{STABLE}", using("from made import stable")],
        ("softmax",),
    ),
    "a class that borrows": (
        [
            f"{NP}import runpy",
            "class Helper:\n    def run(self, x):\n"
            "        return runpy and np.exp(x - x.max(-1, keepdims=True))",
            using("", "Helper().run"),
            MSE,
        ],
        ("mse",),
    ),
}

FORMS = FILES | {name: cells(*texts, passes=passes) for name, (texts, passes) in NOTEBOOKS.items()}
