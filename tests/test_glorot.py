from nnkata import check, inputs, tf

HINTS = [
    "The shape of draws tells you fan_in and fan_out. You need no random numbers of your own.",
    "Work out the limit, which is one number for the whole layer. The draws cover a range of "
    "width 1 that starts at 0. How wide is the range that you want, and where does it start?",
    "Double the draws and take 1 off, which spreads them from -1 to 1. Then multiply by the limit.",
]


def glorot_uniform(draws):
    # Keras's initializer makes its own draws. This is how tf.random.uniform stretches them.
    fans = tf.constant(sum(draws.shape), tf.float64)
    limit = tf.sqrt(6 / fans)
    minval, maxval = -limit, limit
    return draws * (maxval - minval) + minval


AXES = "fan_in fan_out"

test_a_layer = check(glorot_uniform, draws=inputs.array(AXES, 0.1, 0.9, step=0.1))
test_axes_of_size_one = test_a_layer.sized((1, 2)).says(
    "Your result goes wrong for a layer with a single input or output. The same formula holds "
    "there, even when the limit comes out above 1."
)
test_the_ends_of_the_range = check(
    glorot_uniform, draws=inputs.among(AXES, [0.0, 0.5, 0.999999, 0.001, 0.5001])
).says(
    "Your result goes wrong for draws at the range's ends or very middle. One straight line serves "
    "them all: 0 becomes -limit, and nothing is clipped or redrawn."
)
test_many_digits = check(glorot_uniform, draws=inputs.decimals(AXES, 0, 0.9999)).says(
    "Your result goes wrong for draws with many digits. Round neither the draws nor the weights."
)
test_many_inputs = test_a_layer.sized(fan_in=(30, 130), fan_out=(1, 2)).says(
    "Your result goes wrong for a layer with many inputs. The limit keeps shrinking as a layer "
    "grows."
)
test_many_outputs = test_a_layer.sized(fan_in=(1, 2), fan_out=(30, 130)).says(
    "Your result goes wrong for a layer with many outputs. Inputs and outputs count equally "
    "towards the limit."
)
