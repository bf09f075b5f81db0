"""Each rule of diagnosis: answers for which it speaks, with its words, and near misses."""

import re
import textwrap

import pytest

from labelled import RECORDINGS, SOLUTIONS, Labelled
from nnkata.course.recording import Recording
from nnkata.render import report


def body(exercise, code):
    """An answer with this body in its first function, and the solution's other functions."""
    function = RECORDINGS[exercise].to_write[0]
    header = RECORDINGS[exercise].signatures[function].spelt(function)
    text = f"import math\n{SOLUTIONS[exercise].decode()}\ndef {header}:\n"
    return exercise, text + textwrap.indent(code, "    ")


def edited(exercise, *changes):
    text = SOLUTIONS[exercise].decode()
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = new.join(text.rsplit(old, 1))
    return exercise, text


def sigmoid(code):
    return body("sigmoid", code if "return" in code else f"return {code}")


def dense(code):
    return body("dense_forward", f"out = x @ weights + bias\n{code}\nreturn out")


def scaled(code):
    return body("min_max_scale", f"out = (x - low) / (high - low)\n{code}\nreturn out")


# The rule's id, its words, an answer that gets them, and a near miss that must not.
RULES = [
    ("bare-e", "np.exp(x)", sigmoid("1 / (1 + e^(-x))"), sigmoid("1 / (1 + ex**-x)")),
    ("caret", "not a power", sigmoid("1 / (1 + np.e^(-x))"), sigmoid("1 / (1 + np.e**x)")),
    ("math-on-an-array", "np.exp takes", sigmoid("math.exp(x)"), sigmoid("x + math.exp(1)")),
    ("array-for-a-number", "one number", sigmoid("float(x)"), sigmoid("x + float(x.sum())")),
    (
        "missing-import",
        "import numpy as np",
        ("sigmoid", "def sigmoid(x): return np.exp(x)"),
        sigmoid("nq"),
    ),
    ("missing-import", "`from relu import relu`", sigmoid("relu(x)"), sigmoid("softmax(x)")),
    ("unknown-name", "Did you mean np.exp?", sigmoid("exp(x)"), sigmoid("np.exp(x)")),
    ("unknown-name", "Did you mean `weights`?", dense("wieghts"), dense("out = weights")),
    ("unset-name", "before any line", sigmoid("if 0: y = 1\nreturn y"), sigmoid("y")),
    ("unknown-attribute", "Did you mean np.log?", sigmoid("np.ln(x)"), sigmoid("np.log(x)")),
    ("unknown-attribute", "np.broadcast_to?", sigmoid("np.broadcast_too(x)"), sigmoid("[x].T")),
    ("unknown-attribute", "`reshape`", sigmoid("x.reshap(2)"), sigmoid("x.T")),
    ("not-an-array", "a Python list", sigmoid("[x].T"), sigmoid("[x].foo")),
    ("not-an-array", "no arithmetic", sigmoid("[1.0] / 2"), sigmoid("[1.0] / x")),
    ("not-called", "call it", sigmoid("x.sum / 2"), sigmoid("x.sum() / 2")),
    (
        "pytorch-spelling",
        "`keepdims=`",
        sigmoid("x.sum(0, keepdim=True)"),
        sigmoid("x.sum(0, foo=1)"),
    ),
    ("pytorch-spelling", "`axis=`", sigmoid("np.sum(x, dim=0)"), sigmoid("np.sum(x, axis=0)")),
    (
        "pytorch-spelling",
        "swapaxes",
        sigmoid("x[None].transpose(-2, -1)"),
        sigmoid("x.transpose(0, 0)"),
    ),
    ("misspelt-keyword", "`axis=`", sigmoid("x.sum(axsi=0)"), sigmoid("x.sum(out=1)")),
    ("max-for-maximum", "np.maximum", sigmoid("max(x, 1e-7)"), sigmoid("x * max(1, 2)")),
    ("max-for-maximum", "is an axis", sigmoid("np.max(x, 1e-7)"), sigmoid("np.max(x, 0)")),
    (
        "round-brackets",
        "square brackets",
        body("flatten", "x.shape(0)"),
        body("flatten", "x.shape[0]"),
    ),
    ("round-brackets", "no brackets", sigmoid("x.T()"), sigmoid("x.sum()")),
    ("square-brackets", "round brackets", sigmoid("np.exp[x]"), sigmoid("x[x]")),
    ("not-callable", "takes a *", sigmoid("x(1 - x)"), sigmoid("x * (1 - x)")),
    ("indexes-a-number", "one number here", sigmoid("x.sum()[0]"), sigmoid("x.sum(0)[0]")),
    ("uses-none", "is None here", sigmoid("y = None\nreturn x + y"), sigmoid("x + 'a'")),
    ("shape-unbracketed", "(2, 3)", sigmoid("np.zeros(2, 3)"), sigmoid("np.zeros(2, float)")),
    (
        "float-for-an-integer",
        "range needs",
        sigmoid("range(len(x) / 1)"),
        sigmoid("range(1, 2, 3, 4)"),
    ),
    ("float-for-an-integer", "An index", sigmoid("x[len(x) / 2]"), sigmoid("x[len(x)]")),
    ("range-of-a-sequence", "whole tuple", sigmoid("range(x.shape)"), sigmoid("range('a')")),
    (
        "matrices-do-not-fit",
        "(2, 3), and",
        sigmoid("np.ones((2, 3)) @ np.ones((2, 3))"),
        dense("out @ 2"),
    ),
    (
        "matrices-do-not-fit",
        "matrix product",
        sigmoid("np.dot(x, np.ones(9))"),
        sigmoid("x * np.ones(9)"),
    ),
    ("shapes-do-not-match", "from the right", sigmoid("x * np.ones(9)"), sigmoid("x @ np.ones(9)")),
    ("does-not-fit", "holds one number", dense("out[0, 0] = out[0]"), dense("out[0] = out[0, 0]")),
    ("does-not-fit", "in place", dense("out += out[None]"), dense("out += out")),
    (
        "array-as-a-condition",
        "np.where",
        sigmoid("if x > 0: return x"),
        sigmoid("if x.sum() > 0: return x"),
    ),
    ("array-as-a-condition", "np.where", sigmoid("(x > 0) and x"), sigmoid("int('a')")),
    (
        "compares-arrays",
        "Compare positions",
        body(
            "network_forward",
            "for layer in layers:\n    if layer != layers[-1]: x = x + 1\nreturn x",
        ),
        body(
            "network_forward",
            "for layer in layers:\n    if layer is layers[-1]: x = x + 1\nreturn x",
        ),
    ),
    (
        "unpacks-wrongly",
        "needs 3 values",
        dense("a, b, c = x.shape"),
        dense("a, b = x.shape; out += 1"),
    ),
    ("reshape-does-not-fit", "elements", sigmoid("x.reshape(7, 11)"), sigmoid("x.reshape(-1)")),
    ("too-many-indices", "given 3 indices", dense("x[0, 0, 0]"), dense("out = x[0, 0, None]")),
    ("index-out-of-range", "counted from 0", dense("n = len(x); x[n]"), dense("x[np.array([9])]")),
    (
        "no-such-axis",
        "Axes count from 0",
        dense("out.sum(axis=2).T"),
        dense("out = out.sum(axis=1)"),
    ),
    ("array-of-objects", "objects", sigmoid("np.exp(x.astype(object))"), sigmoid("np.exp('x')")),
    ("integer-array", "holds integers", dense("n = np.arange(2); n /= 2"), dense("out /= 2")),
    (
        "outside-maths-range",
        "math.log is given 0",
        sigmoid("math.log(0)"),
        sigmoid("x + math.log(1)"),
    ),
    ("divides-by-zero", "`n` is 0", sigmoid("n = 0\nreturn 1 / n"), sigmoid("0 ** -1")),
    (
        "raise-for-return",
        "`return`",
        body("sigmoid", "raise x"),
        body("sigmoid", "raise TypeError(x)"),
    ),
    (
        "swapped-arguments",
        "takes (labels, logits)",
        edited(
            "backprop",
            "softmax_cross_entropy(labels, logits)",
            "softmax_cross_entropy(logits, labels)",
        ),
        edited(
            "backprop",
            "softmax_cross_entropy(labels, logits)",
            "softmax_cross_entropy(labels, labels[0])",
        ),
    ),
    (
        "argument-count",
        "takes only (x)",
        edited("backprop", "relu(dense", "relu(0, dense"),
        sigmoid("len(x, x)"),
    ),
    (
        "compares",
        "stores nothing",
        edited("one_hot", "labels] = 1", "labels] == 1"),
        edited("one_hot", "labels] = 1", "labels] = 2 == 1"),
    ),
    (
        "result-unused",
        "throws it away",
        dense("np.clip(out, 0, 1); out += 1"),
        dense("np.clip(out, 0, 1, out=out)"),
    ),
    (
        "result-unused",
        "throws it away",
        dense("out + 1; out += 1"),
        dense("if 0:\n    out + 1\nout += 1"),
    ),
    (
        "uses-none",
        "`.append()`",
        edited(
            "decoder_step",
            "return heard.swapaxes(0, 1).reshape(new, -1) @",
            "return [].append(1) #",
        ),
        edited(
            "decoder_step",
            "*cache.append(key, value))",
            "key, value); kept = cache.append(key, value)",
        ),
    ),
    ("uses-none", "print only shows", body("mse", "return print(1)"), body("mse", "print(1)")),
    (
        "uses-none",
        "`.reverse()`",
        edited("backprop", "grads[::-1]", "grads.reverse()"),
        edited("backprop", "[::-1]", ""),
    ),
    (
        "pads-every-axis",
        "pads every axis",
        body("conv2d", "n = len(kernel) // 2\nreturn np.pad(x, n)"),
        body("conv2d", "n = [(0, 0)] * 4\nreturn np.pad(x, n)"),
    ),
    (
        "draws-at-random",
        "Use the argument `draws`",
        body("dropout", "return x * np.random.rand(*x.shape) * rate * training"),
        body("dropout", "return x * np.random.default_rng(0).random(x.shape)"),
    ),
    (
        "keeps-state",
        "between calls",
        sigmoid("math.n = getattr(math, 'n', 0) + 1\nreturn x * math.n"),
        sigmoid("x * 7"),
    ),
    (
        "name-reused",
        "reused for a value",
        ("mse", SOLUTIONS["mse"].decode() + "mse = mse(np.ones(1), np.ones(1))"),
        ("mse", ""),
    ),
    (
        "unindented-return",
        "Indent it",
        edited("min_max_scale", "    return", "return"),
        sigmoid("(("),
    ),
    ("notebook-magic", "a magic", ("sigmoid", "%matplotlib inline"), sigmoid("x %% 2")),
    ("invisible-space", "no-break", sigmoid("x\u00a0+ 1"), sigmoid("x + 1  # \u00a0")),
    ("curly-quotes", "straight", sigmoid("x.astype(\u201cf\u201d)"), sigmoid("x.astype('f'")),
    ("typeset-sign", "typeset", sigmoid("1 \u2212 x"), sigmoid("1 -")),
    ("merge-marks", "git", ("sigmoid", "<<<<<<< HEAD\nx = 1"), ("sigmoid", "x << ")),
    (
        "missing-colon",
        "colon",
        ("sigmoid", "def sigmoid(x)\n    pass"),
        ("sigmoid", "def sigmoid(x:\n    pass"),
    ),
    ("indentation", "four spaces", sigmoid("y = 1\n  return y"), sigmoid("y = \nreturn y")),
    ("returns-none", "`return` missing", body("sigmoid", "y = x"), sigmoid("0")),
    ("returns-list", "Python list", dense("out = out.tolist()"), dense("out = (out + 1).tolist()")),
    ("result-count", "a comma after it", dense("out = out,"), dense("out = [out]")),
    (
        "result-count",
        "should return 3",
        body("dense_backward", "return x, x"),
        body("dense_backward", "return x, x, x"),
    ),
    (
        "result-order",
        "grad_bias, grad_weights, grad_x, not",
        edited(
            "dense_backward",
            "grad_x, grad_weights, grad_bias\n",
            "grad_bias, grad_weights, grad_x\n",
        ),
        edited(
            "dense_backward",
            "grad_x, grad_weights, grad_bias\n",
            "grad_bias, grad_weights, grad_x + 1\n",
        ),
    ),
    ("wrong-structure", "ragged", dense("out = [[1], [1, 2]]"), dense("out = [[1], [1]]")),
    (
        "wrong-shape",
        "(outputs, batch), but it needs the shape (batch, outputs). Its axes are in reverse",
        dense("out = np.zeros(out.shape[::-1])"),
        dense("out = out * 0"),
    ),
    (
        "wrong-shape",
        "An axis of size 1 is left over",
        dense("out = out[None]"),
        dense("out = out + 1"),
    ),
    (
        "wrong-shape",
        "one single number, but",
        dense("out = out.sum()"),
        dense("out = out + out.sum()"),
    ),
    ("wrong-shape", "loses an axis", dense("out = out.squeeze()"), dense("out = -out.copy()")),
    ("exp-overflows", "about 709", dense("out = np.exp(out + 800)"), dense("out = out + np.inf")),
    (
        "log-of-zero",
        "logarithm of 0",
        dense("out = np.log(out * 0)"),
        dense("out = np.log(out * 0 - 1)"),
    ),
    (
        "log-of-a-negative",
        "negative number",
        dense("out = np.log(out * 0 - 1)"),
        dense("out = out * np.nan"),
    ),
    (
        "root-of-a-negative",
        "root",
        dense("out = np.sqrt(out * 0 - 1)"),
        dense("out = np.sqrt(out * 0)"),
    ),
    ("zero-by-zero", "0 by 0", dense("out = out * 0 / 0"), dense("out = (out * 0 + 1) / 0")),
    (
        "ignores-bias",
        "never reads its argument `bias`",
        body("dense_forward", "return x @ weights"),
        body("dense_forward", "return x @ weights + 0 * bias"),
    ),
    ("wrong-sign", "the wrong sign", dense("out = -out"), dense("out = 1e-2 - out")),
    (
        "constant-factor",
        "is 3 times the right one",
        dense("out = 3 * out"),
        dense("out = 3 * out + 1"),
    ),
    (
        "divided",
        "divided by the size of the batch axis",
        dense("out = out / len(x)"),
        dense("out = out / (len(x) + 1)"),
    ),
    (
        "multiplied",
        "multiplied by the size of the batch axis",
        dense("out = out * len(x)"),
        dense("out = out + len(x)"),
    ),
    ("unchanged", "just the argument x", scaled("out = x * 1.0"), scaled("out = x + 1.0")),
    (
        "no-negatives",
        "0 wherever it should be negative",
        dense("out = out.clip(0)"),
        dense("out = out.clip(1)"),
    ),
    (
        "clipped",
        "never goes below 1",
        dense("out = out.clip(1)"),
        dense("out = out.clip(1) + 0.1 * out"),
    ),
    ("absolute", "positive where", dense("out = abs(out)"), dense("out = -abs(out)")),
    ("complement", "1 minus", dense("out = 1 - out"), dense("out = 2 - out")),
    ("squared", "the square of", dense("out = out**2"), dense("out = out**3")),
    ("root", "square root of", scaled("out = abs(out)**0.5"), scaled("out = abs(out)**0.4")),
    (
        "logarithm",
        "logarithm of the right",
        edited(
            "softmax",
            "return weights /",
            "return shifted - np.log(weights.sum(-1, keepdims=True)) + 0 /",
        ),
        dense("out = np.exp(out / 9)"),
    ),
    ("reciprocal", "1 divided by", sigmoid("1 + np.exp(-x)"), sigmoid("2 + np.exp(-x)")),
    ("truncated", "whole numbers", dense("out = np.trunc(out)"), dense("out = np.ceil(out)")),
    ("rounded", "1 decimal place", dense("out = out.round(1)"), dense("out = out.round(1) + 0.1")),
    ("reversed", "reverse order", dense("out = out[::-1]"), dense("out = out[:, ::-1]")),
    ("lost-digits", "float32", dense("out = (out + 1e-3).astype('f')"), dense("out = out + 1e-3")),
]

# Where a result is wrong: the words, an answer that gets them, and a near miss.
PLACES = [
    ("only in its last row", dense("out[-1] += 1"), dense("out[-1] += 1; out[0, 0] += 1")),
    ("only in its first column", dense("out[:, 0] += 1"), dense("out += 1")),
    ("only after its first row", dense("out[1:] += 1"), dense("out += 1")),
    (
        "only where x is negative",
        body("relu", "return np.where(x < 0, np.sin(x), x)"),
        body("relu", "return np.sin(x)"),
    ),
    (
        "only in row 1, counting from 0",
        dense("out[1] += len(x) < 3 and x.size < 5"),
        dense("out += 1"),
    ),
    (
        "the last layer is right, and the first is not",
        edited("backprop", "relu_backward(inputs[i], grad)", "relu_backward(inputs[i], grad) + 1"),
        edited("backprop", "(grad_weights, grad_bias))", "(grad_weights, grad_bias + 1))"),
    ),
    (
        "The first wrong result is grad_weights. On these inputs, nothing is wrong with grad_x.",
        edited(
            "dense_backward",
            "grad_x, grad_weights, grad_bias\n",
            "grad_x, grad_weights + 1, grad_bias + 1\n",
        ),
        edited(
            "dense_backward",
            "grad_x, grad_weights, grad_bias\n",
            "grad_x + 1, grad_weights + 1, grad_bias\n",
        ),
    ),
]


@pytest.fixture
def no_catalogue(monkeypatch):
    """So that the general rules speak, as they do for an instructor's new exercise."""
    monkeypatch.setattr(Recording, "mistakes", property(lambda self: []))
    monkeypatch.setattr(Recording, "pairs", property(lambda self: {}))


def diagnosis(answer):
    verdict = Labelled(answer[0], "", "", "", answer[1]).judged()
    assert not verdict.passed
    lines = report.text(verdict).splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    return verdict.diagnosis


@pytest.mark.parametrize(("id", "words", "speaks", "near_miss"), RULES, ids=[r[0] for r in RULES])
def test_a_rule(no_catalogue, id, words, speaks, near_miss):
    said, other = diagnosis(speaks), diagnosis(near_miss)
    assert (said.id, words in said.text) == (id, True), said
    assert len(said.text.split()) < 40
    assert not other or other.id != id or words not in other.text


@pytest.mark.parametrize(("words", "speaks", "near_miss"), PLACES, ids=[each[0] for each in PLACES])
def test_saying_where(no_catalogue, words, speaks, near_miss):
    assert words in diagnosis(speaks).text
    assert words not in getattr(diagnosis(near_miss), "text", "")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (sigmoid("1 / (1 + math.exp(-x))"), "np.exp takes a whole array"),
        (
            body(
                "cross_entropy",
                "np.clip(y_pred, 1e-7, 1)\nreturn -(y_true * np.log(y_pred)).sum(1).mean()",
            ),
            "throws it away",
        ),
    ],
)
def test_a_slip_of_the_language_comes_before_the_catalogue(answer, words):
    assert words in diagnosis(answer).text


def test_a_zero_is_not_the_square_of_a_small_number(no_catalogue):
    stop = "if learning_rate * (abs(grad_m) + abs(grad_c)) < 1e-4: break\n        m = m - "
    said = diagnosis(edited("line_fit", "m = m - ", stop))
    assert "square" not in getattr(said, "text", "")


def test_two_known_mistakes_are_both_named():
    slips = [("learning_rate * weight_decay", "weight_decay"), ("v, t, learn", "v, t + 1, learn")]
    both = diagnosis(edited("adamw", *slips[0], *slips[1]))
    alone = [diagnosis(edited("adamw", *slip)) for slip in slips]
    assert set(both.id.split("+")) == {each.id for each in alone}
    assert all(each.text in both.text for each in alone)


def test_no_sentence_of_the_course_is_long_or_says_that_something_works():
    for name in RECORDINGS.exercises:
        recording = RECORDINGS[name]
        for text in [
            *(each.say for each in recording.mistakes),
            *(c.note for c in recording.checks),
        ]:
            assert len(text.split()) < 40, text
            assert not re.search(r"\bworks?, but\b", text), text
