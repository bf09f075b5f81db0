"""Pictures of how a Fashion-MNIST classifier did."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from labs.common import plots
from labs.common.fashion_mnist import CLASSES, Split


def learning_curves(history: list[list[float]]) -> Figure:
    """Each row of history is an epoch's training loss and accuracy, then the test's."""
    figure, (loss, accuracy) = plots.panels("Learning curves", 1, 2, size=(10, 4))
    epochs, columns = range(1, len(history) + 1), np.transpose(history)
    for panel, (train, test) in ((loss, columns[0::2]), (accuracy, columns[1::2])):
        panel.plot(epochs, train, "o-", markersize=4, label="training images")
        panel.plot(epochs, test, "s--", markersize=4, label="test images, never trained on")
        panel.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        panel.grid(alpha=0.3)
        panel.legend()
    loss.set(xlabel="epoch", ylabel="cross-entropy")
    accuracy.set(xlabel="epoch", ylabel="accuracy")
    accuracy.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def confusion_matrix(labels: np.ndarray, choices: np.ndarray) -> Figure:
    counts = np.zeros((len(CLASSES), len(CLASSES)), dtype=int)
    np.add.at(counts, (labels, choices), 1)
    figure, (panel,) = plots.panels(
        "Confusion matrix: right answers are on the diagonal", 1, 1, size=(7, 7)
    )
    panel.imshow(counts, cmap="Blues")
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if count > counts.max() / 2 else "black" if count else "silver"
        panel.text(column, row, count, color=colour, ha="center", va="center")
    panel.set_xticks(range(len(CLASSES)), CLASSES, rotation=45, ha="right")
    panel.set_yticks(range(len(CLASSES)), CLASSES)
    panel.set(xlabel="predicted class", ylabel="true class")
    return figure


def predictions(test: Split, choices: np.ndarray, probabilities: np.ndarray) -> Figure:
    title = "The first test images, each with its predicted class and probability"
    figure, grid = plots.panels(title, 4, 6, size=(11, 8.5))
    figure.set_layout_engine("constrained", hspace=0.08, wspace=0.05)
    for panel in grid[len(choices) :]:
        panel.set_axis_off()
    for i, panel in enumerate(grid[: len(choices)]):
        panel.imshow(test.images[i], cmap="gray_r", vmin=0, vmax=255)
        panel.set(xticks=[], yticks=[])
        caption = f"{CLASSES[choices[i]]} {probabilities[i, choices[i]]:.0%}"
        if choices[i] == test.labels[i]:
            panel.set_title(caption, fontsize=10)
        else:
            truth = CLASSES[test.labels[i]]
            panel.set_title(f"{caption}\nwrong: it is {truth}", fontsize=10, color="firebrick")
    return figure


def filters(kernel: np.ndarray, images: np.ndarray, responses: np.ndarray) -> Figure:
    """The first stage's filters along the top, and under each what it finds in some images."""
    count, rows = min(kernel.shape[-1], 16), len(images) + 1
    title = "The first filters, and where they respond: red is positive, blue negative"
    figure, flat = plots.panels(
        title, rows, count + 1, (max(0.75 * count + 1, 8), 0.8 * rows + 0.5)
    )
    grid = flat.reshape(rows, count + 1)
    for panel in flat:
        panel.set(xticks=[], yticks=[])
    grid[0, 0].set_axis_off()
    grid[0, 0].text(0.5, 0.5, "filter", ha="center", va="center")
    for panel, image in zip(grid[1:, 0], images, strict=True):
        panel.imshow(image, cmap="gray_r")
    for number in range(count):
        pictures = [kernel[:, :, 0, number], *responses[..., number]]
        for panel, picture in zip(grid[:, number + 1], pictures, strict=True):
            limit = np.abs(picture).max()
            panel.imshow(picture, cmap="RdBu_r", vmin=-limit, vmax=limit)
    return figure
