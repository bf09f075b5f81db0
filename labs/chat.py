"""Talk with a real language model, running on your own Decoder.

SmolLM2 has 135 million parameters, which Hugging Face trained. Libraries fetch
them, and cut the text into tokens. All the arithmetic is yours. A model this
small writes well and knows little, so do not believe what it says.

Things to try:

    kata lab chat --prompt "Why is the sky blue?"
    kata lab chat --temperature 0.7
    kata lab chat --temperature 3      why there is such a thing as too bold
"""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

import click
import numpy as np

from decoder_step import Decoder
from labs.common import llama, options
from nnkata.errors import KataError
from nnkata.render.report import printable
from sampling import next_token_probabilities, sample_token

Choose = Callable[[np.ndarray], int]  # a token, from the logits


class Chat:
    """A conversation is one long text, of which the decoder reads only what is new."""

    def __init__(self, model: llama.Model, choose: Choose) -> None:
        self.model, self.choose = model, choose
        self.messages: list[dict[str, str]] = []
        self.decoder = Decoder(*model.arguments)
        self.read: list[int] = []  # the tokens that are in the decoder's caches

    def continuation(self, tokens: list[int]) -> Iterator[int]:
        if tokens[: len(self.read)] != self.read or len(tokens) == len(self.read):
            self.decoder, self.read = Decoder(*self.model.arguments), []
        while len(tokens) <= self.model.context:
            while new := tokens[len(self.read) :][:256]:  # in pieces, which need less memory
                logits = self.decoder.step(np.array(new))
                self.read += new
            tokens = [*tokens, self.choose(logits)]
            if tokens[-1] in self.model.ends:
                return
            yield tokens[-1]

    def reply(self, text: str, most: int) -> None:
        self.messages.append({"role": "user", "content": text})
        tokens = islice(self.continuation(self.model.prompt(self.messages)), most)
        pieces, times = [], []
        for piece in self.model.pieces(tokens):
            print(printable(piece), end="", flush=True)
            pieces.append(piece)
            times.append(time.perf_counter())
        self.messages.append({"role": "assistant", "content": "".join(pieces)})
        print("\n")
        if len(times) > 1:
            speed = (len(times) - 1) / (times[-1] - times[0])
            cut = ", and --tokens allows no more" if len(times) == most else ""
            print(f"({len(times)} tokens at {speed:.1f} a second{cut})\n")


def memory_for_a_step(model: llama.Model) -> int:
    decoder = Decoder(*model.arguments)
    tracemalloc.start()
    decoder.step(np.array([0]))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def suited(model: llama.Model) -> llama.Model:
    """float32 is quicker. But if your code works in float64, as it may, NumPy would make a
    float64 copy of every weight for every token. Then it is far better to convert them once."""
    part = model.part()
    if memory_for_a_step(part) < 4 * memory_for_a_step(part.as_float64()):
        return model
    print("Your code turns float32 into float64. That is right, but takes twice as long.\n")
    return model.as_float64()


@options.lab("chat")
@click.option("--prompt", metavar="TEXT", help="Answer this, and stop.")
@options.number("--temperature", 0, 0.0, 10, "How boldly it writes; 0 takes the likeliest token.")
@options.number("--tokens", 200, 1, 100_000, "The most that a reply may have.")
@click.option(
    "--model",
    "name",
    default=llama.DEFAULT,
    metavar="NAME_OR_FOLDER",
    help="A Llama model on the Hugging Face Hub, or in a folder.",
)
def main(prompt: str | None, temperature: float, tokens: int, name: str) -> None:
    """Chat with SmolLM2-135M-Instruct. The first run downloads it."""
    rng = np.random.default_rng()

    def choose(logits: np.ndarray) -> int:
        if not np.isfinite(logits).all():
            raise KataError("The logits hold NaN or infinity, so no token can be chosen.")
        if temperature < 0.01:
            return int(logits.argmax())
        probabilities = next_token_probabilities(logits.astype(float), temperature, 50, 0.95)
        return int(sample_token(probabilities, rng.random()))

    chat = Chat(suited(llama.load(name)), choose)
    if prompt is not None:
        chat.reply(prompt, tokens)
        return
    print("Type a message. An empty line ends the chat.\n")
    with suppress(EOFError):
        while text := input("You: ").strip():
            print("\nModel: ", end="", flush=True)
            chat.reply(text, tokens)


if __name__ == "__main__":
    main()
