from hypothesis import strategies as st

from nnkata import check, inputs, tf
from test_dense_forward import dense_forward

HINTS = [
    "DenseLayer makes its two Tensors once, in __init__. Each call hands those very Tensors, and "
    "x, to a wrapped function. Sequential needs only loops: autograd does its backward pass.",
    "wrap needs a backward function of x, weights, bias and grad_out: write one that leaves the "
    "bias out. In Sequential, ask a layer for its parameters only if it has such a method.",
    "Call wrap(dense_forward, your_backward) on x, self.weights and self.bias. For parameters, "
    "start a new list. For each layer with hasattr(layer, 'parameters'), append each of its "
    "Tensors that is not in the list yet.",
]


def one_layer(answer, x, weights, bias, grad_out):
    layer = answer.DenseLayer(weights, bias)
    x = answer.Tensor(x)
    out = layer(x)
    out.backward(grad_out)
    return {
        "out_data": out.data,
        "x_grad": x.grad,
        "weights_grad": layer.weights.grad,
        "bias_grad": layer.bias.grad,
    }


def one_layer_reference(x, weights, bias, grad_out):
    with tf.GradientTape() as tape:
        tape.watch([x, weights, bias])
        out = dense_forward(x, weights, bias)
    wanted = {"x_grad": x, "weights_grad": weights, "bias_grad": bias}
    return {"out_data": out, **tape.gradient(out, wanted, grad_out)}


def new_data(answer, x, weights, bias, grad_out):
    layer = answer.DenseLayer(weights, bias)
    x, params = answer.Tensor(x), layer.parameters()
    layer(x).backward(grad_out)
    for param in params:
        param.data = param.data - param.grad
    out = layer(x)
    out.backward(grad_out)
    return {"out_data": out.data, "grads": [each.grad for each in [x, *params]]}


def new_data_reference(x, weights, bias, grad_out):
    _, *first = one_layer_reference(x, weights, bias, grad_out).values()
    out, *second = one_layer_reference(x, weights - first[1], bias - first[2], grad_out).values()
    return {"out_data": out, "grads": [a + b for a, b in zip(first, second, strict=True)]}


def a_network(answer, x, pairs, order, grad_out):
    parts = [answer.DenseLayer(weights, bias) for weights, bias in pairs]
    parts.append(lambda x: x * x)
    layers = [parts[i] for i in order]
    model = answer.Sequential(layers)
    out = model(answer.Tensor(x))
    out.backward(grad_out)
    return {"out_data": out.data, "grads": [p.grad for p in model.parameters()]}


def a_network_reference(x, pairs, order, grad_out):
    params = [param for i in dict.fromkeys(order) if i < len(pairs) for param in pairs[i]]
    with tf.GradientTape() as tape:
        tape.watch([x, params])
        for i in order:
            x = dense_forward(x, *pairs[i]) if i < len(pairs) else tf.square(x)
    return {"out_data": x, "grads": tape.gradient(x, params, grad_out) if params else []}


class Scale:
    def __init__(self, factor):
        self.own = [factor]

    def __call__(self, x):
        return x * self.own[0]

    def parameters(self):
        return self.own


def nested(answer, x, gain, weights, bias, grad_out):
    dense = answer.DenseLayer(weights, bias)
    scale = Scale(answer.Tensor(gain))
    inner = answer.Sequential([scale, dense])
    model = answer.Sequential([inner, Scale(dense.bias)])
    x = answer.Tensor(x)
    model(model(x)).backward(grad_out)
    grads = [param.grad for param in model.parameters()]
    counts = [len(part.parameters()) for part in (model, scale, dense)]
    return {"x_grad": x.grad, "grads": grads, "counts": counts}


def nested_reference(x, gain, weights, bias, grad_out):
    params = [gain, weights, bias]
    with tf.GradientTape() as tape:
        tape.watch([x, params])
        out = x
        for _ in range(2):
            out = dense_forward(out * gain, weights, bias) * bias
    grads = tape.gradient(out, {"x_grad": x, "grads": params}, grad_out)
    return {**grads, "counts": [len(params), 1, 2]}


def whole(axes):
    """Small whole numbers, with which the arithmetic is exact however deep the network."""
    return inputs.among(axes, [1.0, -1.0, 2.0, -2.0])


def dense(values):
    return {
        "x": values("batch inputs"),
        "weights": values("inputs outputs"),
        "bias": values("outputs"),
        "grad_out": values("batch outputs"),
    }


test_a_dense_layer = check(one_layer_reference, one_layer, **dense(whole)).sized((2, 3), batch=2)
test_any_sizes = (
    test_a_dense_layer.but(**dense(lambda axes: inputs.decimals(axes) | inputs.array(axes)))
    .sized((1, 2), batch=(1, 6))
    .says(
        "Your result goes wrong for decimals, zeros or an axis of size 1. Nothing is rounded, and "
        "no axis is dropped."
    )
)
test_new_data = (
    check(new_data_reference, new_data, **dense(whole))
    .sized((1, 2), batch=2)
    .says(
        "Your result goes wrong once training has given the parameters new data. parameters() "
        "returns the layer's own Tensors, weights first, and each call uses their current data."
    )
)
test_two_layers = check(
    a_network_reference,
    a_network,
    x=whole("batch inputs"),
    pairs=inputs.layers("inputs hidden outputs", whole),
    order=[0, 1],
    grad_out=whole("batch outputs"),
).sized((1, 2))
test_a_function_as_a_layer = test_two_layers.but(
    order=st.sampled_from([[0, 2, 1], [2, 0, 1], [0, 1, 2]])
).says(
    "Your result goes wrong when a layer is a plain function. It is called like any other, but "
    "has no parameters to ask for."
)
test_repeated_and_equal_layers = (
    test_two_layers.but(
        x=whole("batch width"),
        pairs=inputs.layers("width width width", whole)
        | inputs.layers("width width", whole).map(lambda one: one * 2),
        order=st.sampled_from([[0, 0], [1, 0, 1], [0, 1, 2, 0], [1, 2, 0, 2, 0], [1], [2]]),
        grad_out=whole("batch width"),
    )
    .sized(width=2)
    .says(
        "Your result goes wrong when layers repeat, look alike or stand alone. Every layer runs "
        "each time that it comes. Each Tensor is listed once, where it first appears."
    )
)
test_nested_layers = (
    check(
        nested_reference,
        nested,
        x=whole("batch width"),
        gain=whole("width"),
        weights=whole("width width"),
        bias=whole("width"),
        grad_out=whole("batch width"),
    )
    .sized(batch=1, width=(1, 2))
    .says(
        "Your result goes wrong with other kinds of layer. Any layer may have parameters, and may "
        "share one. Calling a model, or asking for its parameters, must not change it."
    )
)
