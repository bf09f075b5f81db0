from functools import partial

import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Two loops, one inside the other: over the orders, and over the batches that minibatches "
    "makes of each. Get one step right first, then the loss.",
    "backprop returns one pair of gradients for each pair in layers. After each batch, build a "
    "new list of layers from them, and use that list for the next batch.",
    "Start each epoch with a total of 0. For each batch, call backprop, add its loss times the "
    "length of that batch to the total, and call gradient_descent_step on every weights and every "
    "bias. After the last batch, append the total divided by the number of samples.",
]


def fit(x, labels, layers, orders, batch_size, learning_rate):
    # What Keras's fit does, but in float64 throughout, and with the shuffles given.
    losses = []
    for order in orders:
        full, rest = divmod(len(order), batch_size)
        sample_losses = []
        for rows in tf.split(order, [batch_size] * full + [rest] * (rest > 0)):
            out, targets = tf.gather(x, rows), tf.gather(labels, rows)
            with tf.GradientTape() as tape:
                tape.watch(layers)
                for index, (weights, bias) in enumerate(layers):
                    out = tf.nn.bias_add(
                        tf.matmul(tf.nn.relu(out) if index else out, weights), bias
                    )
                each = tf.nn.sparse_softmax_cross_entropy_with_logits(targets, out)
                loss = tf.reduce_mean(each)
            layers = tf.nest.map_structure(
                lambda param, grad: tf.subtract(param, tf.multiply(learning_rate, grad)),
                layers,
                tape.gradient(loss, layers),
            )
            sample_losses.append(each)
        losses.append(tf.reduce_mean(tf.concat(sample_losses, 0)))
    return {"layers": layers, "losses": losses}


def training(*plans, largest=2, step=0.5):
    """Train one dense layer, which has no ReLU, on a plan: (samples, batch_size, epochs)."""
    plan = inputs.pick(*plans)

    def orders(plan):
        samples, _, epochs = plan
        return st.tuples(*[st.permutations(range(samples)).map(np.array)] * epochs).map(list)

    return check(
        fit,
        x=plan.flatmap(lambda p: inputs.array(f"{p[0]} inputs", -largest, largest, step=step)),
        labels=plan.flatmap(lambda p: inputs.labels((p[0],))),
        layers=inputs.layers("inputs classes", halves),
        orders=plan.flatmap(orders),
        batch_size=plan.map(lambda p: p[1]),
        learning_rate=st.sampled_from([0.5, 0.1, 2.0]),
    ).sized((2, 3))


halves = partial(inputs.array, low=-1, high=1)


def off_the_kink(axes):
    return inputs.array(axes, -1, 1, step=1) if " " in axes else inputs.among(axes, [0.5, -0.5])


# Before the first update the forward pass is exact, so a unit at ReLU's kink is exactly there.
DEPTHS = ["inputs hidden classes", "inputs classes", "inputs hidden hidden classes"]
test_one_step = training((2, 2, 1), (3, 3, 1)).but(
    layers=inputs.layers(st.sampled_from(DEPTHS), halves)
)
test_one_epoch = training((4, 2, 1), (6, 3, 1)).says(
    "Your result goes wrong with two batches. They follow the given order, each starts from the "
    "layers that the last one left, and the epoch gets one loss."
)
test_a_short_last_batch = training((3, 2, 1), (5, 3, 1), (4, 3, 1)).says(
    "Your result goes wrong with a short last batch. It takes a step like any other, and counts "
    "towards the epoch's loss by its real number of samples."
)
test_several_epochs = training((3, 2, 2), (3, 2, 2), (2, 2, 3)).says(
    "Your result goes wrong over several epochs. Each has its own order and its own loss, and only "
    "the layers carry over from one to the next."
)
# Each hidden sum starts at least 0.5 from 0. With two inputs of size 1 at most, three updates at
# these rates move it by less than 0.42, so rounding never decides whether a unit is on.
test_a_hidden_layer = (
    training((3, 2, 2), (2, 1, 1), (2, 2, 2), largest=1, step=1)
    .but(
        layers=inputs.layers("inputs hidden classes", off_the_kink),
        learning_rate=st.sampled_from([0.02, 0.01]),
    )
    .sized(inputs=2)
    .says(
        "Your result goes wrong with two layers, over several small steps. Every weight and bias "
        "moves after every batch, by the learning rate as it is given."
    )
)
test_other_sizes = (
    training((1, 1, 1), (3, 1, 1), (1, 4, 2), (3, 32, 1), (35, 32, 1), (40, 50, 1), largest=20)
    .but(learning_rate=st.sampled_from([0.001, 0.01]))
    .sized((1, 3), classes=(2, 3))
    .says(
        "Your result goes wrong for other sizes or larger inputs. Samples may be one or many, "
        "batch_size may be 1 or exceed their number, and nothing is clipped."
    )
)
