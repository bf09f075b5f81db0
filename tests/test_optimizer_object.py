from hypothesis import strategies as st

from nnkata import check, either, inputs, tf

HINTS = [
    "Which arguments of adamw_update must last from one step to the next? Those, and the "
    "settings, belong in self. Your earlier functions do all the arithmetic.",
    "Keep a list of m arrays, a list of v arrays and one count. In step, gather and clip all the "
    "grads and count the step, before the loop over the parameters. Store all three results.",
    "Start both lists with np.zeros_like(param.data) for each parameter, and t at 0. For parameter "
    "i, call adamw_update with its data, grads[i], self.m[i], self.v[i], self.t, "
    "self.learning_rate and the decay, and unpack into param.data, self.m[i] and self.v[i].",
]


class Trained:
    """TensorFlow's Adam op after Keras's decay, in the paper's form or in TensorFlow's own."""

    def __init__(self, arrays, is_papers, weight_decay=0.004):
        self.shapes = [tf.shape(array) for array in arrays]
        self.sizes = tf.constant([array.shape.num_elements() for array in arrays])
        self.param = tf.Variable(joined(arrays))  # Adam works element by element, so one will do
        self.m, self.v = (tf.Variable(tf.zeros_like(self.param)) for _ in range(2))
        self.is_papers, self.weight_decay = is_papers, weight_decay
        self.t = 0

    def step(self, grad, learning_rate):
        self.t += 1
        self.param.assign(tf.multiply(self.param, 1 - self.weight_decay * learning_rate))
        tf.raw_ops.ResourceApplyAdam(
            var=self.param.handle,
            m=self.m.handle,
            v=self.v.handle,
            grad=grad,
            lr=learning_rate,
            beta1=0.9,
            beta2=0.999,
            beta1_power=0.9**self.t,
            beta2_power=0.999**self.t,
            epsilon=1e-7 * (1 - 0.999**self.t) ** 0.5 if self.is_papers else 1e-7,
        )

    def arrays(self):
        parts = tf.split(self.param, self.sizes)
        return [tf.reshape(part, shape) for part, shape in zip(parts, self.shapes, strict=True)]


def joined(arrays):
    return tf.concat([tf.reshape(array, tf.constant([-1])) for array in arrays], axis=0)


def clipped(grad, clip_norm):
    return grad if clip_norm is None else tf.clip_by_global_norm([grad], clip_norm)[0][0]


def in_either_form(run):
    return either(run(is_papers=True), run(is_papers=False))


def steps(answer, arrays, grads_by_step, learning_rate, weight_decay, clip_norm):
    params = [answer.Tensor(array.copy()) for array in arrays]
    optimizer = answer.AdamW(params, learning_rate, weight_decay, clip_norm)
    for grads in grads_by_step:
        for i, param in enumerate(params):
            param.grad = grads[i].copy()
        optimizer.step()
    return {"data": [p.data for p in params], "last_grads": [p.grad for p in params]}


def steps_reference(arrays, grads_by_step, learning_rate, weight_decay, clip_norm):
    used = [clipped(joined(grads), clip_norm) for grads in grads_by_step]

    def run(is_papers):
        trained = Trained(arrays, is_papers, weight_decay)
        for grad in used:
            trained.step(grad, learning_rate)
        return {"data": trained.arrays(), "last_grads": grads_by_step[-1]}

    return in_either_form(run)


def a_changing_rate(answer, array, grads, factor):
    params = [answer.Tensor(array.copy())]
    optimizer = answer.AdamW(params)
    for grad in grads:
        params[0].grad = grad.copy()
        optimizer.step()
        optimizer.learning_rate *= factor
    return {"data": params[0].data}


def a_changing_rate_reference(array, grads, factor):
    def run(is_papers):
        trained = Trained([array], is_papers)
        for t, grad in enumerate(grads):
            trained.step(grad, 0.001 * factor**t)
        return {"data": trained.arrays()[0]}

    return in_either_form(run)


def a_training_loop(answer, a, b, grad_out, rounds):
    a, b = [answer.Tensor(a.copy()), answer.Tensor(b.copy())]
    optimizer = answer.AdamW([a, b], learning_rate=0.1)
    for _ in range(rounds):
        (a * b).backward(grad_out)
        optimizer.step()
        optimizer.zero_grad()
    return {"data": [a.data, b.data], "grads": [a.grad, b.grad]}


def a_training_loop_reference(a, b, grad_out, rounds):
    def run(is_papers):
        trained = Trained([a, b], is_papers)
        for _ in range(rounds):
            params = trained.arrays()
            with tf.GradientTape() as tape:
                tape.watch(params)
                out = params[0] * params[1]
            trained.step(joined(tape.gradient(out, params, grad_out)), 0.1)
        return {"data": trained.arrays(), "grads": [tf.zeros_like(a), tf.zeros_like(b)]}

    return in_either_form(run)


def two_optimizers(answer, array, grads, rates):
    a, b = [answer.Tensor(array.copy()) for _ in range(2)]
    first = answer.AdamW([a], weight_decay=0.5, clip_norm=1.0)
    second = answer.AdamW([b], learning_rate=0.5, weight_decay=0.0)
    for i, grad in enumerate(grads):
        a.grad, b.grad = grad.copy(), grad + 1
        first.learning_rate = rates[i]
        first.step()
        first.zero_grad()
        second.step()
    return {"a_data": a.data, "b_data": b.data}


def two_optimizers_reference(array, grads, rates):
    pairs = [(clipped(grad, 1.0), grad + 1) for grad in grads]

    def run(is_papers):
        first, second = Trained([array], is_papers, 0.5), Trained([array], is_papers, 0.0)
        for (for_first, for_second), rate in zip(pairs, rates, strict=True):
            first.step(for_first, rate)
            second.step(for_second, 0.5)
        return {"a_data": first.arrays()[0], "b_data": second.arrays()[0]}

    return in_either_form(run)


def arrays(*shapes, values=inputs.nonzero):
    return st.tuples(*map(values, shapes)).map(list)


def several(each, count):
    return st.lists(each, min_size=count, max_size=count)


def any_size(axes):
    return inputs.zeros(axes) | inputs.magnitudes(axes, 1e-8, 0.1) | inputs.magnitudes(axes, 1, 1e4)


row = inputs.nonzero("features")
model = ("inputs outputs", "outputs", "outputs")

test_one_step = check(
    steps_reference,
    steps,
    arrays=arrays("2"),
    grads_by_step=several(arrays("2"), 1),
    learning_rate=st.sampled_from([0.5, 0.25]),
    weight_decay=st.sampled_from([0.1, 0.2, 0.4]),
    clip_norm=None,
)
test_two_steps = test_one_step.but(grads_by_step=several(arrays("2"), 2)).says(
    "Your result goes wrong at the second step. It builds on the m and v of the first, with t = 2 "
    "and the grad that the parameter holds by then."
)
test_two_parameters = test_one_step.but(
    arrays=arrays("2", "2"), grads_by_step=several(arrays("2", "2"), 2)
).says("Your result goes wrong for two parameters. Each has its own m and v, but they share t.")
# Adam's first step ignores the gradient's size, so clipping shows only from the second.
test_clipping = test_two_parameters.but(clip_norm=st.sampled_from([1.0, 0.5, 2.0, 4.0])).says(
    "Your result goes wrong with clip_norm. All the grads are clipped together, before they enter "
    "m and v, and the parameters keep their own unclipped."
)
test_any_shapes_and_sizes = (
    test_one_step.but(
        arrays=arrays(*model, values=inputs.decimals),
        grads_by_step=several(arrays(*model, values=any_size), 3),
        weight_decay=st.sampled_from([0.1, 0.0, 1.0]),
        clip_norm=st.sampled_from([None, 1.0, 500.0]),
    )
    .sized((1, 3))
    .says(
        "Your result goes wrong for mixed shapes, or for grads that are 0, tiny or huge. Every "
        "parameter takes every step, and a weight_decay of 0 means none."
    )
)
# The default decay is slight, so it needs a large rate to show.
test_the_defaults_and_a_changing_rate = (
    check(
        a_changing_rate_reference,
        a_changing_rate,
        array=row,
        grads=several(inputs.magnitudes("features", 0.1, 1000), 3),
        factor=st.sampled_from([10.0, 20.0, 30.0]),
    )
    .sized((1, 2))
    .says(
        "Your result goes wrong with the defaults, or when the rate changes. Each step uses "
        "self.learning_rate as it is then, and by default nothing is clipped."
    )
)
test_a_training_loop = (
    check(
        a_training_loop_reference,
        a_training_loop,
        a=inputs.nonzero("... features"),
        b=inputs.nonzero("... features"),
        grad_out=inputs.nonzero("... features"),
        rounds=st.sampled_from([2, 3, 2, 3, 12]),
    )
    .sized((1, 2), extra_axes=(0, 1))
    .says(
        "Your result goes wrong with zero_grad. Every parameter needs an array of zeros of its "
        "own, and m, v and t stay as they are."
    )
)
test_two_optimizers = (
    check(
        two_optimizers_reference,
        two_optimizers,
        array=row,
        grads=several(row, 2),
        rates=several(st.sampled_from([0.5, 0.0, 0.1]), 2),
    )
    .sized((1, 2))
    .says(
        "Your result goes wrong with two optimizers. Each has its own settings, averages and "
        "count. A step at a rate of 0 still updates m, v and t."
    )
)
