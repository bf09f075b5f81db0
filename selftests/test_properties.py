"""Properties of the parts that everything else relies on."""

import csv
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from nnkata import plain
from nnkata.calls import Calls
from nnkata.grade.reports import escaping
from nnkata.judge import compare, layouts
from nnkata.process import messages
from nnkata.render import report
from nnkata.run.outcome import Outcome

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
@given(data)
def test_plain_data_survives_being_split_from_its_floats(value):
    layout, floats = plain.split(value)
    assert plain.identical(plain.join(layout, np.frombuffer(floats)), value)


@seeded
@given(st.lists(st.sampled_from([0, 1e-7, 4e-5, 6e-5, 1, np.nan]), min_size=5, max_size=5))
def test_a_known_layout_is_compared_as_any_reply_is(errors):
    def reply(a, b, c, d, count):
        value = (np.array([1.0 + a, 2.0 + b]), [3.0 + c, 0.0 + d], 7.0 + count, np.arange(2))
        line, _, rest = messages.reply([Outcome(value)]).partition(b"\n")
        return messages.read_reply(line + b"\n", io.BytesIO(rest))

    expected = [(np.array([1.0, 2.0]), np.array([3.0, 0.0]), np.array(7), np.arange(2))]
    calls, changed = Calls([]), reply(*errors)
    layouts.remember(calls, 0, reply(0, 0, 0, 0, 0), expected)
    assert layouts.is_right(calls, 0, changed) == compare.same([changed[0].value], expected)
