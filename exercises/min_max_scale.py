"""Min-max scaling: bring raw numbers into the range 0 to 1.

Your first exercise: replace the `raise` line below with your own code. Then
save this file and run `kata`, which checks your answer against TensorFlow.

A network learns best from small numbers, but a pixel runs from 0 to 255. So we
move the range from low to high onto the range from 0 to 1:

    scaled = how far x is above low / how far high is above low

low and high are given, not measured from x, so that every image is scaled
alike. Nothing is clipped: a value outside the range lands below 0 or above 1.

NumPy's arithmetic works on a whole array at once, so one line is enough.

In Keras, for pixels: `Rescaling(1 / 255)`.
"""

import numpy as np


def min_max_scale(x: np.ndarray, low: float, high: float) -> np.ndarray:
    """Return a new array of floats in the shape of x. Leave x unchanged.

    x: floats or integers, with 1 to 4 axes    low, high: numbers, low < high

    >>> min_max_scale(np.array([0, 51, 255]), 0, 255)
    array([0. , 0.2, 1. ])
    >>> min_max_scale(np.array([10.0, 15.0, 40.0]), 10, 30)
    array([0.  , 0.25, 1.5 ])
    """
    raise NotImplementedError
