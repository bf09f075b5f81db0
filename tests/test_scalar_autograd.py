from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Write the five operations first. Each works out a number from data, and returns a new Value "
    "of that number, with a list of (parent, slope) pairs. None of them touches a grad.",
    "backward has two stages. A helper that calls itself lists the Values, each once and after "
    "its parents. Then a plain loop goes through that list from its end, and hands the grads back.",
    "The helper takes a Value and the list. If the Value is not in it, call the helper on each "
    "parent, then append the Value. In backward, start a new list, set self.grad to 1, and for "
    "each node in reverse, add slope * node.grad to the grad of each of its parents.",
]


class Taped:
    """A number of TensorFlow's with the methods of a Value, so that a formula runs on either."""

    def __init__(self, x):
        self.x = x

    def __add__(self, other):
        return Taped(tf.add(self.x, other.x))

    def __mul__(self, other):
        return Taped(tf.multiply(self.x, other.x))

    def __pow__(self, exponent):
        return Taped(tf.pow(self.x, exponent))

    def exp(self):
        return Taped(tf.exp(self.x))

    def relu(self):
        return Taped(tf.nn.relu(self.x))


def gradients(tape, out, wanted, grad_out=None):
    return tape.gradient(out, wanted, grad_out, unconnected_gradients="zero")


def each_operation(answer, a, b):
    a, b = answer.Value(a), answer.Value(b)
    return {
        "total": (a + b).data,
        "product": (a * b).data,
        "cube": (a**3).data,
        "exp": a.exp().data,
        "relu": a.relu().data,
    }


def each_operation_reference(a, b):
    return {"total": a + b, "product": a * b, "cube": a**3, "exp": tf.exp(a), "relu": tf.nn.relu(a)}


def a_formula(answer, f, a, b):
    a, b = answer.Value(a), answer.Value(b)
    out = eval(f)(a, b)
    out.backward()
    return {"out_data": out.data, "a_grad": a.grad, "b_grad": b.grad}


def a_formula_reference(f, a, b):
    with tf.GradientTape() as tape:
        tape.watch([a, b])
        out = eval(f)(Taped(a), Taped(b)).x
    return {"out_data": out, **gradients(tape, out, {"a_grad": a, "b_grad": b})}


def a_shared_step(answer, a, b):
    a, b = answer.Value(a), answer.Value(b)
    p = a + b
    q = p * b
    out = p * q
    out.backward()
    return {"out_grad": out.grad, "p_grad": p.grad, "a_grad": a.grad, "b_grad": b.grad}


def a_shared_step_reference(a, b):
    with tf.GradientTape() as tape:
        tape.watch([a, b])
        p = a + b
        out = p * (p * b)
    return gradients(tape, out, {"out_grad": out, "p_grad": p, "a_grad": a, "b_grad": b})


def any_graph(answer, leaves, steps):
    values = [answer.Value(leaf) for leaf in leaves]
    for i, sign, j in steps:
        a, b = values[i], values[j]
        values.append(a + b if sign == "+" else a * b)
    values[-1].backward()
    return {"data": [v.data for v in values], "grads": [v.grad for v in values]}


def graph_reference(leaves, steps, grad_out=None):
    values = list(leaves)
    with tf.GradientTape() as tape:
        tape.watch(leaves)
        for i, sign, j in steps:
            values.append((tf.add if sign == "+" else tf.multiply)(values[i], values[j]))
    return {"data": values, "grads": gradients(tape, values[-1], values, grad_out)}


def any_graph_reference(leaves, steps):
    return graph_reference(leaves, steps)


def two_graphs(answer, a, b):
    a, b = answer.Value(a), answer.Value(b)
    first, second = a * b, a.relu()
    first.backward()
    a_grad_at_first = a.grad
    second.backward()
    return {"a_grad_at_first": a_grad_at_first, "a_grad": a.grad, "b_grad": b.grad}


def two_graphs_reference(a, b):
    with tf.GradientTape(persistent=True) as tape:
        tape.watch([a, b])
        first, second = a * b, tf.nn.relu(a)
    of_both = tape.gradient([first, second], {"a_grad": a, "b_grad": b})
    return {"a_grad_at_first": tape.gradient(first, a), **of_both}


def formulas(*bodies):
    return st.sampled_from([f"lambda a, b: {body}" for body in bodies])


@st.composite
def steps(draw, leaves=2):
    """Each joins one of the latest two values with any other, so most are used more than once."""
    drawn = []
    for count in range(leaves, leaves + draw(inputs.size("steps"))):
        pair = [count - draw(st.sampled_from([1, 1, 2])), draw(inputs.among("", range(count)))]
        i, j = draw(st.permutations(pair))
        drawn.append((int(i), draw(st.sampled_from("+*")), int(j)))
    return drawn


number = inputs.among("", [3.0, 2.0, -2.0, -3.0, 0.5, -1.5, 4.0]).map(float)

test_the_forward_pass = check(each_operation_reference, each_operation, a=number, b=number)
test_one_operation = check(
    a_formula_reference,
    a_formula,
    f=formulas("a * b", "a + b", "a**3", "a.exp()", "a.relu()"),
    a=number,
    b=number,
)
test_a_chain = test_one_operation.but(
    f=formulas("(a * b) ** 2", "(a + b).exp()", "a.relu() * b", "(a**2 + b).relu() ** 3")
).says(
    "Your result goes wrong for a chain of operations. Each Value hands back its own grad times "
    "a slope, and must have received that grad first."
)
test_a_leaf_used_twice = test_one_operation.but(
    f=formulas("a * a", "a + a", "a * b + a", "(a + b) * (b * a)")
).says(
    "Your result goes wrong when a leaf is used twice. It gets a share from each use, even when "
    "both are in one operation."
)
test_a_step_used_twice = check(a_shared_step_reference, a_shared_step, a=number, b=number).says(
    "Your result goes wrong when a step is used twice. It must take one turn, after all that "
    "were made from it, and every Value keeps its grad."
)
# With no negative leaf, no two large numbers can cancel.
test_any_graph = (
    check(
        any_graph_reference,
        any_graph,
        leaves=inputs.among("2", [2.0, 1.0, 3.0, 0.5]).map(lambda array: array.tolist()),
        steps=steps(),
    )
    .sized(steps=(3, 7))
    .says(
        "Your result goes wrong on a tangled graph. Each Value that led to the last takes one "
        "turn, after all that were made from it. Two Values may hold the same number."
    )
)
test_two_graphs = check(two_graphs_reference, two_graphs, a=number, b=number).says(
    "Your result goes wrong when two graphs share a leaf. Each call of backward walks its own "
    "graph alone, and adds to the grads that it finds. Every operation makes a new Value."
)
test_zeros = test_one_operation.but(
    f=formulas("(a.relu() + a**2 + a**1.5) * b", "a**1 * b.exp()", "b.relu() + a * b"),
    a=st.sampled_from([0.0, 0.0, 0.0, 1.0]),
    b=inputs.array("").map(float),
).says(
    "Your result goes wrong at 0 or 1. ReLU's slope at 0 is 0, and no slope needs a division by "
    "the data."
)
test_any_power_size_or_depth = test_one_operation.but(
    f=formulas(
        "a**0.5 * b**-1",
        "a**-1.5 * b.exp()",
        "a.relu() * b**0 * b**-2",
        "sum([a * b] * 99, start=a)",
    ),
    a=inputs.magnitudes("", 1e-6, 1e6, signed=False).map(float),
    b=inputs.decimals("", -30, 30).map(float),
).says(
    "Your result goes wrong for unusual exponents, extreme numbers or a deep graph. The same "
    "rules hold for all of them, and nothing is rounded or clipped."
)
