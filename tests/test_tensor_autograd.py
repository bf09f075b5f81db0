import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf
from test_scalar_autograd import formulas, gradients, graph_reference, steps

HINTS = [
    "Start from your Value. In + and *, define a function hand_back inside the method, and give "
    "it to the new Tensor without calling it. In backward, only the handing back is new.",
    "In its turn, a Tensor that has parents calls its hand_back once, and adds each gradient to "
    "the matching parent. wrap has three levels: it returns a function, which makes a hand_back.",
    "In wrap, define wrapped(*arguments, **options). Make two lists: the Tensors, and all the "
    "arguments with data in place of each Tensor. hand_back calls backward(*arrays, grad_out, "
    "**options), and puts the result in a list if there is only one Tensor.",
]


def a_formula(answer, f, a, b, grad_out):
    a, b = answer.Tensor(a), answer.Tensor(b)
    out = eval(f)(a, b)
    out.backward(grad_out)
    return {"out_data": out.data, "a_grad": a.grad, "b_grad": b.grad}


def a_formula_reference(f, a, b, grad_out):
    with tf.GradientTape() as tape:
        tape.watch([a, b])
        out = eval(f)(a, b)
    return {"out_data": out, **gradients(tape, out, {"a_grad": a, "b_grad": b}, grad_out)}


def any_graph(answer, leaves, steps, grad_out):
    nodes = [answer.Tensor(leaf) for leaf in leaves]
    for i, sign, j in steps:
        a, b = nodes[i], nodes[j]
        nodes.append(a + b if sign == "+" else a * b)
    nodes[-1].backward(grad_out)
    return {"data": [n.data for n in nodes], "grads": [n.grad for n in nodes]}


def any_graph_reference(leaves, steps, grad_out):
    return graph_reference(leaves, steps, grad_out)


def two_graphs(answer, a, b, grad_out):
    a, b = answer.Tensor(a), answer.Tensor(b)
    first, second = a + b, a * a
    first.backward(grad_out)
    a_grad_at_first = a.grad.copy()
    second.backward(grad_out)
    return {"a_grad_at_first": a_grad_at_first, "a_grad": a.grad, "b_grad": b.grad}


def two_graphs_reference(a, b, grad_out):
    with tf.GradientTape(persistent=True) as tape:
        tape.watch([a, b])
        first, second = a + b, a * a
    of_both = tape.gradient([first, second], {"a_grad": a, "b_grad": b}, [grad_out, grad_out])
    return {"a_grad_at_first": tape.gradient(first, a, grad_out), **of_both}


def square(x, shift=0.0, scale=1.0):
    return scale * x**2 + shift


def square_backward(x, grad_out, shift=0.0, scale=1.0):
    return 2 * scale * x * grad_out


def one_tensor(answer, f, x, grad_out):
    wrapped = answer.wrap(square, square_backward)
    x = answer.Tensor(x)
    out = eval(f)(wrapped, x)
    out.backward(grad_out)
    return {"out_data": out.data, "x_grad": x.grad}


def one_tensor_reference(f, x, grad_out):
    with tf.GradientTape() as tape:
        tape.watch(x)
        out = eval(f)(square, x)
    return {"out_data": out, "x_grad": tape.gradient(out, x, grad_out)}


def shuffle(order, x):
    return x[order]


def shuffle_backward(order, x, grad_out):
    return grad_out[np.argsort(order)]


def indices_first(answer, order, x, grad_out):
    wrapped = answer.wrap(shuffle, shuffle_backward)
    x = answer.Tensor(x)
    out = wrapped(order, x)
    out.backward(grad_out)
    return {"out_data": out.data, "x_grad": x.grad}


def indices_first_reference(order, x, grad_out):
    with tf.GradientTape() as tape:
        tape.watch(x)
        out = tf.gather(x, order)
    return {"out_data": out, "x_grad": tape.gradient(out, x, grad_out)}


def mix(a, share, b):
    return share * a + b**2


def mix_backward(a, share, b, grad_out):
    return share * grad_out, 2 * b * grad_out


def two_tensors(answer, f, a, b, grad_out):
    wrapped = answer.wrap(mix, mix_backward)
    a, b = answer.Tensor(a), answer.Tensor(b)
    out = eval(f)(wrapped, a, b)
    out.backward(grad_out)
    return {"out_data": out.data, "a_grad": a.grad, "b_grad": b.grad}


def two_tensors_reference(f, a, b, grad_out):
    with tf.GradientTape() as tape:
        tape.watch([a, b])
        out = eval(f)(mix, a, b)
    return {"out_data": out, **gradients(tape, out, {"a_grad": a, "b_grad": b}, grad_out)}


def counting_calls(answer, x, rounds, grad_out):
    calls = []

    def total(a, b, c):
        return a + b + c.sum()

    def total_backward(a, b, c, grad_out):
        calls.append("one more")
        return [grad_out, grad_out, np.full(c.shape, grad_out)]

    wrapped = answer.wrap(total, total_backward)
    x, out = answer.Tensor(x), answer.Tensor(np.array(0.0))
    for _ in range(rounds):
        wrapped(out, out, x)  # this one leads nowhere
        out = wrapped(out, out, x)
    out.backward(np.array(grad_out))
    return {"x_grad": x.grad, "backward_calls": len(calls)}


def counting_calls_reference(x, rounds, grad_out):
    calls = []

    @tf.custom_gradient
    def counted(total):
        def hand_back(grad):
            calls.append("one more")
            return grad

        return tf.identity(total), hand_back

    with tf.GradientTape() as tape:
        tape.watch(x)
        out = tf.constant(0.0, tf.float64)
        for _ in range(rounds):
            out = counted(out + out + tf.reduce_sum(x))
    return {"x_grad": tape.gradient(out, x, grad_out), "backward_calls": len(calls)}


def uses(arguments, *bodies):
    return st.sampled_from([f"lambda {arguments}: {body}" for body in bodies])


@st.composite
def broadcastable(draw):
    """Two shapes, of which either may lack axes in front, or have a 1 where the other has not."""
    full = draw(inputs.shape("..."))
    shapes = [tuple(n if draw(st.integers(0, 2)) < 2 else 1 for n in full) for _ in range(2)]
    shapes[0] = shapes[0][draw(st.integers(0, len(full))) :]
    return draw(st.permutations(shapes))


def stretched(shapes, values):
    shapes = st.shared(shapes)
    return {
        "a": values(shapes.map(lambda both: both[0])),
        "b": values(shapes.map(lambda both: both[1])),
        "grad_out": values(shapes.map(lambda both: np.broadcast_shapes(*both))),
    }


row = inputs.nonzero("features")
table = inputs.nonzero("rows columns")
positive = inputs.among("2", [2.0, 1.0, 3.0, 0.5])  # so that no two large numbers can cancel
either_way = [[(2, 3), (3,)], [(3,), (2, 3)], [(2, 1), (3,)], [(), (2,)], [(2,), ()], [(), ()]]

test_one_operation = check(
    a_formula_reference, a_formula, f=formulas("a * b", "a + b"), a=row, b=row, grad_out=row
).sized((2, 3))
test_broadcasting = test_one_operation.but(
    **stretched(st.sampled_from(either_way), inputs.nonzero)
).says(
    "Your result goes wrong with broadcasting. Either side may be stretched, or both, and each "
    "gets a gradient in its own shape."
)
test_longer_formulas_of_any_rank = (
    test_one_operation.but(
        f=formulas(
            "(a + b) * b", "a * a + b", "(b + a) * (a * b)", "b * a", "sum([a * b] * 99, start=a)"
        ),
        **stretched(broadcastable(), lambda shape: inputs.magnitudes(shape, 0.01, 20)),
    )
    .sized(2, extra_axes=(0, 4))
    .says(
        "Your result goes wrong for a longer formula. A Tensor of any rank collects a gradient "
        "from each of its uses, before it hands anything back."
    )
)
test_any_graph = (
    check(
        any_graph_reference,
        any_graph,
        leaves=st.tuples(positive, positive).map(list),
        steps=steps(),
        grad_out=inputs.nonzero("2"),
    )
    .sized(steps=(3, 6))
    .says(
        "Your result goes wrong on a tangled graph. Each Tensor that led to the last takes one "
        "turn, after all that were made from it, and keeps a grad of its own."
    )
)
test_two_graphs = (
    check(two_graphs_reference, two_graphs, a=row, b=row, grad_out=row)
    .sized((1, 2))
    .says(
        "Your result goes wrong when two graphs share a leaf. Each call of backward walks its own "
        "graph alone, and adds to the grads that it finds."
    )
)
test_wrap = check(
    one_tensor_reference, one_tensor, f="lambda f, x: f(x)", x=row, grad_out=row
).sized((2, 3))
test_wrap_with_options = (
    test_wrap.but(
        f=uses(
            "f, x", "f(x, scale=3.0)", "f(f(x, scale=0.5), shift=1.0)", "f(x, scale=2.0) * f(x)"
        ),
        x=inputs.decimals("..."),
        grad_out=inputs.array("..."),
    )
    .sized((1, 2))
    .says(
        "Your result goes wrong with options, or on a second use. Each call remembers its own "
        "arguments and options, and gives them to both functions."
    )
)
test_wrap_with_indices_first = (
    check(
        indices_first_reference,
        indices_first,
        order=inputs.permutation("rows"),
        x=table,
        grad_out=table,
    )
    .sized(rows=(1, 3), columns=(1, 2))
    .says(
        "Your result goes wrong when an argument is no Tensor. Both functions get it as it came, "
        "but it is no parent, and has no gradient."
    )
)
test_wrap_with_two_tensors = (
    check(
        two_tensors_reference,
        two_tensors,
        f=uses("f, a, b", "f(a, 3.0, b)", "f(a, 2, a)", "f(f(b, 0.5, a), -1.0, b)"),
        a=row,
        b=row,
        grad_out=row,
    )
    .sized((1, 3))
    .says(
        "Your result goes wrong with several Tensors. Every argument keeps its place, and a "
        "Tensor that is given twice gets both gradients."
    )
)
test_one_turn_each = (
    check(
        counting_calls_reference,
        counting_calls,
        x=row,
        rounds=st.integers(2, 4),
        grad_out=st.sampled_from([1.0, 0.0, -2.0]),
    )
    .sized((1, 3))
    .says(
        "Each step that led to the result must call its backward function exactly once, even with "
        "a grad of 0. That one call gives the gradients of all its parents."
    )
)
