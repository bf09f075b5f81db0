"""Fashion-MNIST: the sample in labs/data, a folder of idx files, or the whole set."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from labs.common import download, idx
from nnkata.errors import KataError

CLASSES = [
    "T-shirt/top", "Trouser", "Pullover", "Dress", "Coat",
    "Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot",
]  # fmt: skip

LABS = Path(__file__).resolve().parent.parent
SAMPLE = LABS / "data"
CACHE = LABS.parent / ".kata" / "fashion-mnist"
URL = "https://storage.googleapis.com/tensorflow/tf-keras-datasets/"  # where Keras gets it
# Of the unpacked files, since copies of the same data are not all gzipped alike.
SHA256 = {
    "train-images-idx3-ubyte": "c59f468a2f672dc815687fe0f83887768d799fd8a3f3276145d20f83aa44d888",
    "train-labels-idx1-ubyte": "bad3541b69d912435c50bb6ba87bec294ff4f6a2e1246121d8633921760443d9",
    "t10k-images-idx3-ubyte": "5b4141f0afbad91edebe8549f8fcffe087ea10ca49f1dbef5c9a5cd8815ce37b",
    "t10k-labels-idx1-ubyte": "0402a96d92fd2663957122ceb108a494c5af83dab82d92729df917d7dec38c34",
}


@dataclass(frozen=True)
class Split:
    images: np.ndarray  # (samples, 28, 28), float32 from 0 to 255
    labels: np.ndarray  # (samples,), indices into CLASSES


def load(folder: Path | None, full: bool) -> tuple[Split, Split]:
    """Return the training and test splits, and say which they are."""
    if folder and full:
        raise KataError("Give --data or --full, not both.")
    if full:
        folder = CACHE
        for name, sha256 in SHA256.items():
            download.fetch(f"{URL}{name}.gz", CACHE / f"{name}.gz", sha256)
    train, test = _split(folder or SAMPLE, "train"), _split(folder or SAMPLE, "t10k")
    what = "Fashion-MNIST" if folder else "A sample of Fashion-MNIST"
    print(f"{what}: {len(train.labels):,} training and {len(test.labels):,} test images")
    return train, test


def _split(folder: Path, part: str) -> Split:
    images = idx.read(folder, f"{part}-images-idx3-ubyte", rank=3)
    labels = idx.read(folder, f"{part}-labels-idx1-ubyte", rank=1)
    count, height, width = images.shape
    where = f"The {part} files in {folder}"
    if (height, width) != (28, 28):
        raise KataError(f"{where} have images of {height} x {width}, but this lab takes 28 x 28.")
    if count != len(labels):
        raise KataError(f"{where} have {count:,} images but {len(labels):,} labels.")
    if labels.max() >= len(CLASSES):
        raise KataError(f"{where} have the label {labels.max()}, but the classes are 0 to 9.")
    return Split(images.astype(np.float32), labels.astype(np.int64))
