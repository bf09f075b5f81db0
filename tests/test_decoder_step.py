import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf
from test_grouped_query_attention import grouped_query_attention
from test_rms_norm import rms_norm
from test_rotary_positions import rotate_by_position
from test_swiglu import swiglu

HINTS = [
    "Write attend first: the first two checks need nothing else. Note each array's shape as you "
    "go. The hard parts are all imported, so what is left is to arrange axes and keep the order.",
    "To split, reshape to (new, heads or groups, depth), and then swap the first two axes. To "
    "merge, swap back before you reshape. Read the cache's length before you append, since "
    "appending changes it. In step, walk the layers and the caches side by side.",
    "Split with (x @ weights).reshape(len(x), -1, self.depth).swapaxes(0, 1). Give "
    "rotate_by_position cache.length and self.base. In step, loop with `for (gammas, "
    "projections, mlp), cache in zip(self.layers, self.caches)`, and finish with x[-1].",
]


def self_attention(x, projections, depth, base):
    """For a whole text at once. No reference here has a cache."""
    query, key, value = (
        tf.stack(tf.split(tf.matmul(x, weights), weights.shape[1] // depth, axis=1))
        for weights in projections[:3]
    )
    turned = rotate_by_position(tf.concat([query, key], 0), 0, base)
    query, key = tf.split(turned, tf.constant([len(query), len(key)]))
    heard = grouped_query_attention(query, key, value)
    return tf.matmul(tf.concat(tf.unstack(heard), axis=1), projections[3])


def llama(tokens, table, layers, final_gamma, output, depth, base, epsilon):
    """The logits after each token of a whole text."""
    x = tf.nn.embedding_lookup(table, tokens)
    for (first, second), projections, mlp in layers:
        x += self_attention(rms_norm(x, first, epsilon), projections, depth, base)
        x += swiglu(rms_norm(x, second, epsilon), *mlp)
    return tf.matmul(rms_norm(x, final_gamma, epsilon), output)


def attend_once(answer, x, projections, depth, base=10000.0):
    ones, eye = np.ones(x.shape[1]), np.eye(x.shape[1])  # for the weights that attend does not use
    layer = ([ones, ones], projections, [eye, eye, eye])
    decoder = answer.Decoder(eye, [layer], ones, eye, depth, base)
    return decoder.attend(x, projections, decoder.caches[0])


def heard(x, projections, depth, base=10000.0):
    return self_attention(x, projections, depth, base)


def attend_twice(answer, earlier, x, projections, depth, base):
    ones, eye = np.ones(x.shape[1]), np.eye(x.shape[1])  # for the weights that attend does not use
    layer = ([ones, ones], projections, [eye, eye, eye])
    decoder = answer.Decoder(eye, [layer], ones, eye, depth, base)
    decoder.attend(earlier, projections, decoder.caches[0])
    return decoder.attend(x, projections, decoder.caches[0])


def heard_later(earlier, x, projections, depth, base):
    return self_attention(tf.concat([earlier, x], 0), projections, depth, base)[len(earlier) :]


def one_step(answer, tokens, table, layers, final_gamma, output, depth):
    decoder = answer.Decoder(table, layers, final_gamma, output, depth)
    return decoder.step(tokens)


def after_a_prompt(tokens, table, layers, final_gamma, output, depth):
    base, epsilon = tf.constant(10000.0, tf.float64), tf.constant(1e-6, tf.float64)
    return llama(tokens, table, layers, final_gamma, output, depth, base, epsilon)[-1]


def many_steps(answer, pieces, table, layers, final_gamma, output, depth, base, epsilon):
    decoder = answer.Decoder(table, layers, final_gamma, output, depth, base, epsilon)
    return {"logits": [decoder.step(tokens).copy() for tokens in pieces]}


def after_each_piece(pieces, table, layers, final_gamma, output, depth, base, epsilon):
    logits = llama(tf.concat(pieces, 0), table, layers, final_gamma, output, depth, base, epsilon)
    return {"logits": [logits[end - 1] for end in np.cumsum([len(each) for each in pieces])]}


def two_decoders(answer, first, second, table, layers, final_gamma, output, depth):
    one = answer.Decoder(table, layers, final_gamma, output, depth)
    one.step(first)
    other = answer.Decoder(table, layers, final_gamma, output, depth)
    other.step(second)
    return {"from_one": one.step(second), "from_other": other.step(first)}


def after_two_texts(first, second, table, layers, final_gamma, output, depth):
    model = (table, layers, final_gamma, output, depth)
    return {
        "from_one": after_a_prompt(tf.concat([first, second], 0), *model),
        "from_other": after_a_prompt(tf.concat([second, first], 0), *model),
    }


def small(*shapes):
    """A list of weights, small enough that no key takes all the attention."""
    return st.tuples(*(inputs.among(axes, [1.0, -1.0, 0.5, -0.5]) for axes in shapes)).map(list)


def tokens(count):
    return inputs.labels(str(count), classes="vocabulary")


def pieces(*counts):
    return st.tuples(*map(tokens, counts)).map(list)


def rows(count):
    return inputs.array(f"{count} width", -2, 2, step=1)


gamma = inputs.among("width", [1.0, 2.0, 0.5, -1.0])
projections = small(
    "width heads*depth", "width groups*depth", "width groups*depth", "heads*depth width"
)
layer = st.tuples(
    st.tuples(gamma, gamma).map(list),
    projections,
    small("width hidden", "width hidden", "hidden width"),
)
depth = inputs.size("depth")


def model(layers):
    return {
        "table": inputs.nonzero("vocabulary width"),
        "layers": inputs.size(str(layers)).flatmap(lambda n: st.tuples(*[layer] * n).map(list)),
        "final_gamma": gamma,
        "output": inputs.nonzero("width vocabulary"),
        "depth": depth,
    }


test_attend = check(heard, attend_once, x=rows("new"), projections=projections, depth=depth).sized(
    new=(2, 3), width=3, heads=2, groups=(1, 2), depth=2
)
# The base matters only from a depth of 4.
test_attend_with_earlier_tokens = (
    check(
        heard_later,
        attend_twice,
        earlier=rows("earlier"),
        x=rows("new"),
        projections=projections,
        depth=depth,
        base=st.sampled_from([100.0, 10.0, 1e5]),
    )
    .sized((1, 3), width=2, heads=4, groups=(1, 2), depth=4)
    .says(
        "attend goes wrong on its second call, with four heads and another base. The new tokens "
        "stand after those in the cache, and hear them too. Each key is turned only once."
    )
)
test_a_prompt = check(after_a_prompt, one_step, tokens=tokens("new"), **model(1)).sized(
    2, new=(2, 3), vocabulary=(3, 4), groups=1, hidden=(1, 3)
)
test_a_token_at_a_time = (
    check(
        after_each_piece,
        many_steps,
        pieces=pieces("new", 1, 1),
        **model(2),
        base=10000.0,
        epsilon=1e-6,
    )
    .sized(2, new=(1, 3), vocabulary=3, heads=1, groups=1)
    .says(
        "step goes wrong with two layers and several calls. Each layer has its own cache, which "
        "lasts from call to call, and reads every row that the layer before it made."
    )
)
test_other_settings = (
    test_a_token_at_a_time.but(
        pieces=pieces("new", "second", "third"),
        **model("layers"),
        base=st.sampled_from([100.0, 1e5]),
        epsilon=st.sampled_from([0.1, 1.0, 1e-5]),
    )
    .sized((1, 3), new=(1, 2), width=2, hidden=1, depth=4, layers=(1, 2))
    .says(
        "step goes wrong with another base and epsilon, and several tokens in later calls. Every "
        "RMSNorm uses the decoder's epsilon, and positions count tokens, not calls."
    )
)
test_any_sizes = (
    test_other_settings.but(pieces=pieces("long", "new"), epsilon=0.01)
    .sized(long=(1, 20), vocabulary=(1, 3), width=(1, 2), heads=(1, 3), depth=2, layers=(1, 4))
    .says(
        "step goes wrong for some sizes. There may be any number of layers, heads and tokens, and "
        "no axis of size 1 is dropped."
    )
)
test_two_decoders = (
    check(after_two_texts, two_decoders, first=tokens("new"), second=tokens("later"), **model(1))
    .sized((1, 2), vocabulary=3, width=2, heads=1, groups=1, depth=2)
    .says(
        "step goes wrong when two decoders are in use. Each has its own text, and remembers it "
        "only in its own caches."
    )
)
