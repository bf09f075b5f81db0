"""Properties of the parts that everything else relies on."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import labelled
from nnkata import plain
from nnkata.calls import Call, Signature
from nnkata.grade.reports import escaping
from nnkata.judge import compare
from nnkata.judge.judge import Judge
from nnkata.judge.screen import Screen
from nnkata.process import columns
from nnkata.process.remote import RemoteRunner
from nnkata.render import report
from nnkata.run.batch import Batch, pack

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
shapes = arrays.array_shapes(min_dims=0, min_side=0, max_side=3)
data = st.recursive(
    arrays.arrays(st.sampled_from(["f8", "i8", "?"]), shapes)
    | st.floats(allow_nan=False)
    | st.integers(-(2**63), 2**63 - 1)
    | st.text(max_size=5)
    | st.none(),
    lambda parts: st.lists(parts, max_size=3) | st.lists(parts, max_size=3).map(tuple),
    max_leaves=5,
)


@seeded
@given(data)
def test_plain_data_survives_encoding_to_the_bit(value):
    line = plain.dumps(value)
    assert line.count(b"\n") == 1
    assert plain.identical(plain.loads(line), value)


@seeded
@given(st.floats(-1e12, 1e12), st.sampled_from([-1, 1]))
def test_the_tolerance_lies_between_right_and_wrong(number, sign):
    expected = np.array(number)
    assert compare.same(number + sign * 1e-9 * max(1, abs(number)), expected)
    assert not compare.same(number + sign * max(1e-4 * abs(number), 1e-6), expected)
    assert not compare.same(np.nan, expected)
    assert not compare.same(np.array([number]), expected)


@seeded
@given(st.integers(0, 2**50))
def test_counts_are_compared_exactly_by_value(count):
    assert compare.same(float(count), np.array(count))
    assert not compare.same(count + 1, np.array(count))


@seeded
@given(data, data)
def test_comparing_never_raises(got, other):
    expected = (np.zeros(2), [np.array(1), "text", None])
    assert not compare.same(got, expected)
    assert not compare.same((got, [other, other, other]), expected)


@seeded
@given(st.text("=+-@\t\r\n ,;\"'a\uff1d%:|<>*`\x1b/\\."))
def test_a_learners_text_stays_text(text):
    file = io.StringIO(newline="")
    csv.writer(file).writerow([escaping.cell(text), 1])
    [[cell, _]] = csv.reader(io.StringIO(file.getvalue(), newline=""))
    assert not cell.lstrip(" ").startswith(tuple("=+-@\t\r\n\uff1d"))
    unescaped = escaping.markdown(text).replace("\\\\", "")
    assert all(unescaped[i - 1] == "\\" for i, c in enumerate(unescaped) if c in "|<>*`")
    assert not set("\r\n:,") & set(escaping.workflow_property(text))
    assert not set("/\\:") & set(escaping.file_name(text))
    assert "\x1b" not in report.printable(text)


@seeded
@given(st.lists(data, max_size=4))
def test_results_survive_being_split_from_their_floats(values):
    layout, floats = columns.split(values)
    assert plain.identical(columns.join(layout, np.frombuffer(floats)), values)


CHANGES = {
    "a number": lambda x, rows: x.fill(9),
    "a shape": lambda x, rows: x.resize(x.size, refcheck=False),
    "an array in a list": lambda x, rows: rows[0][0].fill(9),
    "an order": lambda x, rows: rows.reverse(),
    "a length": lambda x, rows: rows[1].append(0),
}


@pytest.mark.parametrize("change", CHANGES)
@seeded
@given(other=data)
def test_a_batch_unpacks_to_the_bit_and_sees_any_change(change, other):
    arguments = {"x": np.ones((2, 1)), "other": other, "rows": [(np.arange(2),), [1.0]]}
    unpacked = Batch(pack([Call("f", arguments)] * 2, {"f": Signature(["x", "other"], {}, [])}))
    (_, (x, given), named), untouched = unpacked.calls
    assert plain.identical([x, given, named["rows"]], list(arguments.values()))
    assert unpacked.is_unchanged()
    CHANGES[change](x, **named)
    assert not unpacked.is_unchanged()
    assert plain.identical([*untouched[1], untouched[2]["rows"]], list(arguments.values()))


@pytest.mark.slow
def test_screening_passes_the_right_labelled_answers_and_no_wrong_one():
    """In the order of the files, so that wrong ones meet the layouts of right ones."""
    runner, screens, misjudged = RemoteRunner(), {}, []
    for answer in labelled.answers():
        name = answer.exercise
        screens[name] = screens.get(name) or Screen(labelled.RECORDINGS[name], [])
        judge = Judge(labelled.RECORDINGS, answer.judge().work, labelled.COURSE.exercises, runner)
        if bool(judge.screened(name, screens[name])) != (answer.verdict == "right"):
            misjudged.append(answer.name)
    runner.stop()
    assert misjudged == []
