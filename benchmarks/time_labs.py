"""The labs that train or run a network, on the solutions."""

import os
import re
import sys
import time

from timing import KATA, finished

FULL_SET = os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist")
PEER = os.environ.get("TRANSFORMERS_PYTHON")  # a Python that has torch and transformers
QUESTION = "Why is the sky blue?"
KERAS_FIT = """
import pathlib, sys, time, keras
from labs.common import fashion_mnist
train, _ = fashion_mnist.load(pathlib.Path(sys.argv[1]), False)
x = (train.images.reshape(-1, 784) / 255).astype("float32")
dense = keras.layers.Dense
model = keras.Sequential([dense(128, "relu"), dense(64, "relu"), dense(10)])
model.compile("adam", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
model.fit(x, train.labels, batch_size=32, verbose=0)
start = time.perf_counter()
model.fit(x, train.labels, batch_size=32, epochs=4, verbose=0)
print((time.perf_counter() - start) / 4)
"""
GENERATE = """
import sys, time, transformers
name = "HuggingFaceTB/SmolLM2-135M-Instruct"
model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype="float32")
prompt = transformers.AutoTokenizer.from_pretrained(name).apply_chat_template(
    [{"role": "user", "content": sys.argv[1]}],
    add_generation_prompt=True, return_tensors="pt", return_dict=True,
)
def seconds(count):
    start = time.perf_counter()
    model.generate(**prompt, max_new_tokens=count, do_sample=False)
    return time.perf_counter() - start
seconds(1)
print(99 / (seconds(100) - seconds(1)))
"""


def lab(course, *words, shows):
    start = time.perf_counter()
    run = course.run(KATA, "lab", *words)
    found = ", ".join(re.findall(shows, run.text))
    print(f"kata lab {' '.join(words)}: {time.perf_counter() - start:.0f} s; {found}")


def labs(scratch):
    """Keras gets the same network, data and batch size. No peer's warming up is counted."""
    course, accuracy = finished(scratch), r"Test accuracy: \S+"
    lab(course, "fashion", shows=accuracy)
    lab(course, "fashion", "--data", FULL_SET, shows=rf"\S+ seconds per epoch|{accuracy}")
    epoch = course.run(sys.executable, "-c", KERAS_FIT, FULL_SET).text.split()[-1]
    print(f"Keras's `fit`: {float(epoch):.2f} seconds per epoch")
    lab(course, "cnn", shows=accuracy)
    lab(course, "cnn", "--data", FULL_SET, shows=accuracy)
    lab(course, "gpt", shows=r"Validation loss: \S+")
    lab(course, "chat", "--prompt", QUESTION, "--tokens", "100", shows=r"[\d.]+ a second")
    if PEER:
        speed = course.run(PEER, "-c", GENERATE, QUESTION).text.split()[-1]
        print(f"transformers: {float(speed):.1f} tokens a second")
