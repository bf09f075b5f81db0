from functools import partial
from operator import itemgetter

import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf
from test_swiglu import swiglu

HINTS = [
    "Do one token first: find the positions of its k highest logits, take the softmax of those "
    "logits alone, and put the shares at the same positions in a row of zeros.",
    "Sorting the negated logits puts the highest first. For the mixture, start from zeros and "
    "loop over the experts. Column e of the gates says which tokens expert e gets, and how much "
    "its result counts for each.",
    "chosen is np.argsort(-logits, axis=1)[:, :k]. Index with np.arange(len(x))[:, None] and "
    "chosen, both to read the logits and to write the gates. For each expert, mask the tokens "
    "whose gate is above 0, and add its swiglu of them, times their gates as a column, to out.",
]


def route_tokens(x, router, k):
    highest, chosen = tf.math.top_k(tf.matmul(x, router), k)
    places = tf.one_hot(chosen, router.shape[1], dtype=tf.float64)
    return tf.einsum("tk,tke->te", tf.nn.softmax(highest), places)


def mixture_of_experts(x, router, experts, k):
    results = tf.stack([swiglu(x, *expert) for expert in experts])
    return tf.einsum("te,etw->tw", route_tokens(x, router, k), results)


def has_a_clear_cut(case):
    """Whether each token's last expert chosen is well ahead of the first left out."""
    x, router, k = case
    logits = -np.sort(-x @ router)
    return k == router.shape[1] or (logits[:, k - 1] - logits[:, k]).min() > 1e-3


def routing(x, router, k):
    drawn = st.tuples(x("tokens width"), router("width experts"), k)
    case = st.shared(drawn.filter(has_a_clear_cut))
    return {name: case.map(itemgetter(i)) for i, name in enumerate(["x", "router", "k"])}


@st.composite
def layers(draw, values):
    expert = st.tuples(values("width hidden"), values("width hidden"), values("hidden width"))
    return [draw(expert) for _ in range(draw(inputs.size("experts")))]


two = st.just(2)
any_k = inputs.size("experts").flatmap(lambda experts: st.integers(1, experts))
small = partial(inputs.among, values=[1.0, -1.0, 0.5, -0.5, 2.0, -1.5])
fine = partial(inputs.array, low=-2, high=2, step=1 / 64)

test_route = check(route_tokens, **routing(small, small, two)).sized((2, 3), experts=(3, 4))
test_route_any_k = (
    check(route_tokens, **routing(inputs.decimals, inputs.decimals, any_k))
    .sized((1, 3), experts=(1, 5))
    .says(
        "route_tokens goes wrong for another k, or on the smallest inputs. It may choose one "
        "expert or all of them, nothing is rounded, and no axis is dropped."
    )
)
test_route_zeros_and_equal_logits = (
    test_route.but(
        **routing(
            partial(inputs.among, values=[1.0, -1.0, 2.0]),
            partial(inputs.among, values=[0.0, 0.0, 1.0, -1.0, -2.0]),
            st.integers(2, 3),
        )
    )
    .sized((1, 2))
    .says(
        "route_tokens goes wrong where logits are 0, or equal. A logit of 0 counts like any "
        "other, and two chosen experts with the same logit get the same share."
    )
)
# These reach both ends of the lesson's range, and have rivals close enough to share a token.
test_route_huge_logits = (
    test_route.but(
        **routing(
            partial(inputs.among, values=[25.0, -25.0, 24.0, -10.0]),
            partial(inputs.among, values=[40.0, 39.99, 39.95, 39.9, 39.8, 39.75, -40.0]),
            st.integers(2, 3),
        )
    )
    .sized(width=1)
    .says(
        "route_tokens goes wrong for logits near -1000 or 1000. Each token's softmax must not "
        "overflow, and an expert that is left out gets 0, however low the chosen ones are."
    )
)

test_mixture = check(mixture_of_experts, experts=layers(small), **routing(small, small, two)).sized(
    2, tokens=(2, 3), hidden=(1, 3), experts=3
)
test_mixture_any_k = (
    check(mixture_of_experts, experts=layers(fine), **routing(inputs.decimals, fine, any_k))
    .sized((1, 3), experts=(1, 4))
    .says(
        "mixture_of_experts goes wrong for another k, or on the smallest inputs. An expert may "
        "get every token or none, even a tiny share counts, and no axis is dropped."
    )
)
test_many_tokens_and_experts = (
    check(mixture_of_experts, experts=layers(small), **routing(fine, fine, any_k))
    .sized(tokens=(17, 24), experts=(8, 10), width=2, hidden=1)
    .says(
        "mixture_of_experts goes wrong with many tokens and experts. Each token gets its own k "
        "experts, and an expert takes as many tokens as choose it."
    )
)
