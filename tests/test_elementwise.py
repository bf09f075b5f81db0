from nnkata import check, inputs, tf

HINTS = [
    "Write each formula as you would for one number. NumPy applies it to every element, so you "
    "need no loop.",
    "A power is written with two stars, not with ^. Take the square root and the power of e from "
    "np, not from math. For the bell, square first, then halve, then change the sign.",
    "Return celsius * 1.8 + 32. Give np.sqrt the whole of a**2 + b**2, and np.exp the whole of "
    "-(x**2) / 2.",
]


def to_fahrenheit(celsius):
    return tf.add(tf.cast(celsius, tf.float64) * 9 / 5, 32)


def hypotenuse(a, b):
    return tf.norm(
        tf.cast(tf.stack([tf.cast(a, tf.float64), tf.cast(b, tf.float64)]), tf.float64), axis=0
    )


def bell_curve(x):
    return tf.exp(-0.5 * tf.square(tf.cast(x, tf.float64)))


INTEGERS = "Your result goes wrong for an array of integers. The result must still hold fractions."
sides = inputs.array("n", 1, 8, step=1)
whole_sides = inputs.among("n", [3, 4, 1, 2, 0, 5, 12, 100])
any_sides = inputs.mixed(inputs.magnitudes("n", 1e-5, 1e6, signed=False), inputs.zeros("n"))

test_temperatures = check(to_fahrenheit, celsius=inputs.array("n", 0, 40, step=5))
test_integer_temperatures = check(
    to_fahrenheit, celsius=inputs.among("n", [1, 37, 0, 100, -3, 22, -40])
).says(INTEGERS)
test_any_temperatures = check(to_fahrenheit, celsius=inputs.decimals("n", -273, 500)).sized((1, 40))

test_triangles = check(hypotenuse, a=sides, b=sides)
test_integer_sides = check(hypotenuse, a=whole_sides, b=whole_sides).says(INTEGERS)
test_integers_beside_floats = check(hypotenuse, a=whole_sides, b=sides)
test_tiny_and_huge_triangles = check(hypotenuse, a=any_sides, b=any_sides).sized((1, 40))

test_the_bell = check(bell_curve, x=inputs.array("n", 0, 3))
test_both_sides_of_the_bell = check(bell_curve, x=inputs.array("n")).says(
    "Your result goes wrong for negative numbers. A square is never negative, so -2 gives the same "
    "as 2."
)
test_the_bell_at_integers = check(bell_curve, x=inputs.among("n", [1, -1, 0, 2, 3, -3])).says(
    INTEGERS
)
test_the_whole_bell = check(bell_curve, x=inputs.decimals("n", -6, 6)).sized((1, 40))
