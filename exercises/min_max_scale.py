"""Min-max scaling: bring raw numbers into the range 0 to 1.

In the chapter `line`, a sample was one number. A real sample has many, called
its features: a house's rooms and price, or the brightness of each pixel (dot)
of an image. Several samples in one array are a batch.

Large inputs make large gradients, and then a training step overshoots. A pixel
runs from 0 to 255, so before training we move the range from low to high onto
the range from 0 to 1:

    scaled = how far x is above low / how far high is above low

The pixel 51 is a fifth of the way from 0 to 255, so it becomes 0.2.

low and high are given, not measured from x, so that every image is scaled
alike. They may be negative, or very close together. Nothing is clipped: a
value outside the range lands below 0 or above 1.

Tools: arithmetic on a whole array at once. / gives floats, even from integers.
The examples use np.allclose(a, b): is a equal to b, apart from rounding?

Keras is the part of TensorFlow that offers these steps ready-made. There,
pixels are scaled by `Rescaling(1 / 255)`.
"""

import numpy as np


def min_max_scale(x: np.ndarray, low: float, high: float) -> np.ndarray:
    """Return a new array of floats in the shape of x. Leave x unchanged.

    x: floats or integers, rank 1 to 4    low, high: numbers, low < high

    >>> pixels = np.array([0, 51, 255])
    >>> np.allclose(min_max_scale(pixels, 0, 255), [0, 0.2, 1])
    True
    >>> np.allclose(min_max_scale(np.array([15.0, 40.0]), 10, 30), [0.25, 1.5])
    True
    """
    raise NotImplementedError
