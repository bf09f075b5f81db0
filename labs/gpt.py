"""Train a GPT to write like Shakespeare, on your own autograd.

Its tokens are characters. It reads 32 of them, and at each place tries to
guess the next. Training builds the model from Tensors, so that your autograd
finds the gradients. The same arrays then go to your gpt_forward, to write.

Things to try:

    kata lab gpt --steps 10000 --context 64    better English, in some minutes
    kata lab gpt --text my_essays.txt
    kata lab gpt --temperature 0.3             safe, and dull
"""

import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import numpy as np

from attention import attention
from attention_backward import attention_backward
from dense_backward import dense_backward
from dense_forward import dense_forward
from embedding import embedding, embedding_backward
from gelu import gelu, gelu_backward
from gpt_forward import gpt_forward
from labs.common import corpus, forecast, options, plots, progress
from layer_norm import layer_norm
from layer_norm_backward import layer_norm_backward
from layer_objects import DenseLayer, Sequential
from multi_head_attention import merge_heads, split_heads
from nnkata.errors import KataError
from optimizer_object import AdamW
from sampling import next_token_probabilities, sample_token
from softmax_cross_entropy import softmax_cross_entropy
from tensor_autograd import Tensor, wrap
from warmup_cosine import warmup_cosine_rate

Model = Callable[[np.ndarray], np.ndarray]  # from tokens to logits

# Your forward and backward pairs, as steps that autograd can follow.
embed = wrap(embedding, embedding_backward)
activate = wrap(gelu, gelu_backward)
attend = wrap(attention, attention_backward)
normalize = wrap(layer_norm, lambda x, gamma, _, grad: layer_norm_backward(x, gamma, grad))
split = wrap(split_heads, lambda _, heads, grad: merge_heads(grad, heads))
merge = wrap(merge_heads, lambda _, heads, grad: split_heads(grad, heads))
dense = wrap(dense_forward, lambda x, weights, _, grad: dense_backward(x, weights, grad)[:2])
reshape = wrap(np.reshape, lambda x, _, grad: grad.reshape(x.shape))
transpose = wrap(np.transpose, lambda _, grad: grad.T)


class GPT:
    """The model of gpt_forward, in Tensors. Like Keras we use float32, which is faster."""

    def __init__(
        self, size: int, context: int, width: int, layers: int, heads: int, rng: np.random.Generator
    ) -> None:
        def table(rows: int) -> Tensor:
            return Tensor(0.1 * rng.standard_normal((rows, width), np.float32))

        def norm() -> list[Tensor]:
            return [Tensor(np.ones(width, np.float32)), Tensor(np.zeros(width, np.float32))]

        def layer(inputs: int = width, outputs: int = width) -> DenseLayer:
            weights = rng.standard_normal((inputs, outputs), np.float32) * 0.6 / math.sqrt(inputs)
            return DenseLayer(weights, np.zeros(outputs, np.float32))

        def block() -> Any:
            mlp = Sequential([up := layer(width, 4 * width), activate, down := layer(4 * width)])
            return [norm(), norm()], [layer() for _ in range(4)], mlp, [up, down]

        self.tokens, self.positions, self.heads = table(size), table(context), heads
        self.blocks, self.final_norm = [block() for _ in range(layers)], norm()

    def parameters(self) -> list[Tensor]:
        found = [self.tokens, self.positions, *self.final_norm]
        for norms, projections, mlp, _ in self.blocks:
            found += [*norms[0], *norms[1], *Sequential([*projections, mlp]).parameters()]
        return found

    def __call__(self, tokens: np.ndarray) -> Tensor:
        """The logits, with one row for each token of the batch, as a dense layer likes."""
        texts, rows = (*tokens.shape, -1), (tokens.size, -1)
        x = reshape(embed(tokens, self.tokens) + self.positions, rows)
        for norms, projections, mlp, _ in self.blocks:
            normal = normalize(x, *norms[0])
            q, k, v = (split(reshape(each(normal), texts), self.heads) for each in projections[:3])
            heard = merge(attend(q, k, v, causal=True), self.heads)
            x = x + projections[3](reshape(heard, rows))
            x = x + mlp(normalize(x, *norms[1]))
        no_bias = np.zeros(len(self.tokens.data), np.float32)
        return dense(normalize(x, *self.final_norm), transpose(self.tokens), no_bias)

    def predict(self, tokens: np.ndarray) -> np.ndarray:
        """The same logits from plain arrays, with no graph."""

        def pairs(layers: list[DenseLayer]) -> list[tuple[np.ndarray, np.ndarray]]:
            return [(layer.weights.data, layer.bias.data) for layer in layers]

        blocks = [
            ([(gamma.data, beta.data) for gamma, beta in norms], pairs(projections), pairs(mlp))
            for norms, projections, _, mlp in self.blocks
        ]
        gamma, beta = self.final_norm
        tables = self.tokens.data, self.positions.data
        return gpt_forward(tokens, *tables, blocks, (gamma.data, beta.data), self.heads)


@np.errstate(all="ignore")
def learn_from(windows: np.ndarray, model: GPT, optimizer: AdamW) -> float:
    """One step. In each window, every token's label is the token after it."""
    logits = model(windows[:, :-1])
    loss, grad_logits = softmax_cross_entropy(windows[:, 1:].ravel(), logits.data)
    if not math.isfinite(loss):
        raise KataError("The loss has blown up. Try a smaller --learning-rate.")
    optimizer.zero_grad()
    logits.backward(grad_logits)
    optimizer.step()
    return float(loss)


@np.errstate(all="ignore")
def summed_loss(windows: np.ndarray, predict: Model) -> float:
    labels = windows[:, 1:].ravel()
    logits = predict(windows[:, :-1]).reshape(len(labels), -1)
    return float(softmax_cross_entropy(labels, logits)[0]) * len(labels)


@np.errstate(all="ignore")
def write(predict: Model, first: int, context: int, heat: float, draws: np.ndarray) -> list[int]:
    """Pick a token, add it to the text, and read the text again."""
    tokens = [first]
    for draw in draws:
        logits = predict(np.array([tokens[-context:]]))[0, -1]
        probabilities = next_token_probabilities(logits.astype(float), heat)
        tokens.append(int(sample_token(probabilities, float(draw))))
    return tokens[1:]


@options.lab("gpt")
@click.option(
    "--text",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Learn from this UTF-8 text instead.",
)
@options.number("--steps", 1500, 1, 1_000_000, "Batches to learn from.")
@options.number("--batch-size", 16, 1, 256, "Pieces of text in each step.")
@options.number("--context", 32, 1, 256, "Characters in each piece.")
@options.number("--width", 96, 1, 1024, "Numbers for each character.")
@options.number("--layers", 2, 1, 6, "Transformer blocks.")
@options.number("--heads", 4, 1, 16, "Heads of attention; they must divide the width.")
@options.learning_rate(0.004, "The peak of the schedule.")
@options.number("--temperature", 0.8, 0.01, 10, "How boldly it writes.")
@options.seed
def main(
    text: Path | None,
    steps: int,
    batch_size: int,
    context: int,
    width: int,
    layers: int,
    heads: int,
    learning_rate: float,
    temperature: float,
    seed: int,
) -> None:
    """Train a small GPT on the characters of a text, and watch it learn to write."""
    if width % heads:
        raise KataError(f"--heads {heads} does not divide --width {width}.")
    data, rng = corpus.load(text, context), np.random.default_rng(seed)
    model = GPT(len(data.alphabet), context, width, layers, heads, rng)
    print(f"{sum(each.data.size for each in model.parameters()):,} parameters")
    print(f"Guessing has a loss of {math.log(len(data.alphabet)):.2f}.\n")

    idle = AdamW(model.parameters(), learning_rate=0.0, clip_norm=1.0)
    some, held_out = data.draw(64, rng), data.held_out(batch_size)
    forecast.tell(
        (lambda n: learn_from(some[:n], model, idle), batch_size, steps),
        (lambda n: summed_loss(some[:n], model.predict), batch_size, len(held_out)),
    )

    optimizer = AdamW(model.parameters(), weight_decay=0.1, clip_norm=1.0)
    losses: list[float] = []
    began = time.perf_counter()
    for stop in sorted({math.ceil(steps * share) for share in (0.01, 0.1, 0.4, 1)}):
        for step in progress.bar(range(len(losses), stop), f"to step {stop:,}"):
            rate = warmup_cosine_rate(step + 1, learning_rate, steps // 15, steps + 1)
            optimizer.learning_rate = float(rate)
            losses.append(learn_from(data.draw(batch_size, rng), model, optimizer))
        lately = np.mean(losses[-math.ceil(stop / 20) :])
        print(f"Step {stop:,}: training loss {lately:.2f}, {time.perf_counter() - began:.0f} s\n")
        draws = np.random.default_rng(seed).random(400 if stop == steps else 150)
        data.show(write(model.predict, data.train[-1], context, temperature, draws))

    # The last tenth took no part in training, so it shows what was really learned.
    total = sum(summed_loss(windows, model.predict) for windows in progress.bar(held_out, "last"))
    validation = total / len(data.validation)
    print(f"Validation loss: {validation:.3f}")
    choices = math.exp(min(validation, 20))
    print(f"That is as unsure as a fair choice among {choices:.1f} characters.\n")

    figure, [panel] = plots.panels("Learning to guess the next character", 1, 1, (7, 4))
    panel.plot(range(1, steps + 1), losses, linewidth=0.7, label="each training batch")
    panel.plot(steps, validation, "o", label="the last tenth of the text")
    panel.axhline(math.log(len(data.alphabet)), color="grey", linestyle=":", label="guessing")
    panel.set(xlabel="step", ylabel="loss")
    panel.legend()
    plots.save(figure, "gpt_loss")


if __name__ == "__main__":
    main()
