import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Start with inference: it is the lesson's first formula, and broadcasting lines up the "
    "features for you. Training needs the same formula with other statistics.",
    "In training, find one mean and one variance for each feature, over all the other axes "
    "together. Normalize with those. The moving averages are only updated and returned.",
    "The axes to reduce are tuple(range(x.ndim - 1)), and np.mean and np.var both take that as "
    "axis. Build the new averages with =, since *= and += would change the caller's arrays.",
]


def batch_norm_inference(x, gamma, beta, moving_mean, moving_variance, epsilon=1e-3):
    return tf.nn.batch_normalization(x, moving_mean, moving_variance, beta, gamma, epsilon)


def batch_norm_training(x, gamma, beta, moving_mean, moving_variance, momentum=0.99, epsilon=1e-3):
    mean, variance = tf.nn.moments(x, axes=list(range(x.shape.rank - 1)))
    return {
        "out": tf.nn.batch_normalization(x, mean, variance, beta, gamma, epsilon),
        "moving_mean": moving_mean * momentum + mean * (1 - momentum),
        "moving_variance": moving_variance * momentum + variance * (1 - momentum),
    }


ANY = "batch ... features"
LAYER = {
    "x": inputs.array("batch features"),
    "gamma": inputs.among("features", [2.0, 0.5, 3.0, -1.0, -2.0, 1.5]),
    "beta": inputs.array("features"),
    "moving_mean": inputs.array("features"),
    "moving_variance": inputs.among("features", [4.0, 0.25, 2.0, 9.0, 0.5]),
}
epsilons = st.sampled_from([0.1, 1e-5, 1.0, 0.01])
# Each feature has a level of its own, and a spread around it that may be 0.
flat = inputs.around(
    inputs.array("features"),
    inputs.among("features", [0.0, 0.0, 0.001, 0.02, 1.0]),
    inputs.array("batch features"),
)

test_inference = check(batch_norm_inference, **LAYER).sized((2, 3))
test_inference_on_any_shape = (
    test_inference.but(x=inputs.decimals(ANY, -100, 100), gamma=inputs.array("features"))
    .sized((1, 2))
    .says(
        "Inference goes wrong for some shapes or values. At any rank, the features are the last "
        "axis, no axis is dropped, and nothing is clipped or rounded."
    )
)
test_inference_with_small_variances = test_inference.but(
    moving_variance=inputs.among("features", [0.0, 1e-6, 1e-4, 0.01, 1.0]), epsilon=epsilons
).says(
    "Inference goes wrong for small variances with another epsilon. The argument is added to the "
    "variance, under the root, and nothing else guards against 0."
)
test_training = check(batch_norm_training, **LAYER).sized((2, 3), batch=(3, 4))
test_training_on_sequences_and_images = (
    test_training.but(x=inputs.array("batch steps ... features"))
    .sized(2, steps=(2, 3), extra_axes=(0, 1))
    .says(
        "Training goes wrong at a higher rank. A feature has one mean and one variance, over all "
        "the other axes together."
    )
)
test_training_with_axes_of_size_one = (
    test_training.but(x=inputs.array(ANY), gamma=inputs.array("features"))
    .sized((1, 2), batch=(1, 2))
    .says(
        "Training goes wrong on the smallest inputs. The same formulas hold for one example, one "
        "feature or a variance of 0, and no axis is dropped."
    )
)
test_training_on_flat_features = test_training.but(x=flat, epsilon=epsilons).says(
    "Training goes wrong with another epsilon, on features that may barely vary. Add the argument "
    "to the variance under the root, never to the moving averages."
)
test_another_momentum = test_training.but(
    moving_mean=inputs.zeros("features") | inputs.decimals("features"),
    moving_variance=inputs.among("features", [1.0]) | inputs.decimals("features", 0, 3),
    momentum=st.sampled_from([0.9, 0.5, 0.0, 1.0, 0.25]),
).says(
    "Training goes wrong with another momentum or other moving averages. Use the argument as "
    "given, even 0 or 1. Averages still at their start are no special case."
)
test_a_large_batch_far_from_zero = test_training.but(
    x=st.builds(
        np.multiply,
        inputs.array("batch features", near=30),
        inputs.among("features", [1.0, 10.0, 1000.0]),
    )
).sized(batch=(33, 40), features=(1, 2))
