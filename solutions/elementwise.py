"""Arrays: do arithmetic on many numbers at once.

Replace each `raise` line with your own code, and check it: in a terminal, save
and run `kata`. In a lesson, a line after >>> is something to try at Python's
prompt, after `import numpy as np`, and the line below it is Python's reply.

A neural network is arithmetic on thousands of numbers. NumPy keeps them in an
array, and each number is an element. + - * / and ** (to the power of) work on
every element, with no loop. Two arrays are paired up, position by position:

>>> x = np.array([1, 4, 9])
>>> x ** 2 - 1
array([ 0, 15, 80])
>>> x * np.array([10, 0, -1])
array([10,  0, -9])

An array holds either integers or floats, which print with a dot. Dividing
gives floats, and so does arithmetic with a float:

>>> x / 2
array([0.5, 2. , 4.5])

Leave your arguments unchanged, here and in later exercises. `x = x - 1` builds
a new array, but `x -= 1` and `x[0] = 5` overwrite the one that your caller
still holds. `y = x` is only a second name for it; `y = x.copy()` is a new
array, which you may change.

The arrays here are single rows, of integers or floats. The lessons' formulas
write a power as x^2, but in code it is always x ** 2.

Tools: np.sqrt(x) is the square root of each element, np.exp(x) is e to its
power, np.log(x) is its natural logarithm (ln), and np.abs(x) drops its minus
sign. Those in Python's `math` take only one number at a time.

>>> np.sqrt(x), np.abs(x - 5)
(array([1., 2., 3.]), array([4, 1, 4]))
>>> np.log(np.exp(x))
array([1., 4., 9.])

Each function below takes arrays of floats or integers, and returns a new array
of floats, unrounded. Floats are a little inexact, so the examples compare them
with np.allclose(a, b), which asks whether all the elements are nearly equal.
"""

import numpy as np


def to_fahrenheit(celsius: np.ndarray) -> np.ndarray:
    """Convert each temperature: multiply it by 1.8, then add 32.

    >>> np.allclose(to_fahrenheit(np.array([0, 37, 100])), [32, 98.6, 212])
    True
    """
    return celsius * 1.8 + 32


def hypotenuse(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the longest side of each right-angled triangle.

    a and b are equally long, and hold the two short sides, each 0 or more.
    The longest side is the square root of (a squared + b squared).

    >>> np.allclose(hypotenuse(np.array([3, 5]), np.array([4, 12])), [5, 13])
    True
    """
    return np.sqrt(a**2 + b**2)


def bell_curve(x: np.ndarray) -> np.ndarray:
    """For each element, return e to the power of (minus half its square).

    At 2, that is e to the power of -2, or about 0.1353.

    >>> np.allclose(bell_curve(np.array([0, 2, -2])), [1, 0.135335, 0.135335])
    True
    """
    return np.exp(-(x**2) / 2)
