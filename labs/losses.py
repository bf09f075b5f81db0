"""See why classifiers train on cross-entropy, not squared error.

A network learns only from a change in its loss. Classification error seldom
changes at all, and squared error stops changing when a prediction is badly
wrong, which is just when there is most to learn.
"""

import numpy as np

from accuracy import classification_error
from cross_entropy import cross_entropy
from labs.common import options, plots
from mse import mse
from one_hot import one_hot
from quadratic_cost import quadratic_cost

# Three pictures, and the probabilities of (dog, cat) that two networks give them.
LABELS = np.array([0, 1, 0])
NETWORKS = [
    np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]]),
    np.array([[0.6, 0.4], [0.3, 0.7], [0.1, 0.9]]),
]


def compare_networks() -> None:
    print(f"{'Probabilities of (dog, cat)':36}{'network 1':>12}{'network 2':>12}")
    for i, label in enumerate(LABELS):
        guesses = "".join(f"{tuple(network[i].tolist())!s:>12}" for network in NETWORKS)
        print(f"{'  for a ' + ['dog', 'cat'][label]:36}{guesses}")
    print()

    targets = one_hot(LABELS, 2)
    rows = {
        "classification error": [classification_error(LABELS, y) for y in NETWORKS],
        "squared error, summed over classes": [2 * quadratic_cost(targets, y) for y in NETWORKS],
        "mean squared error, as in Keras": [mse(targets, y) for y in NETWORKS],
        "cross-entropy": [cross_entropy(targets, y) for y in NETWORKS],
    }
    for name, (first, second) in rows.items():
        print(f"{name:36}{float(first):12.4f}{float(second):12.4f}")
    print("\nBoth get one picture wrong, so counting errors cannot tell them apart.")
    print("The losses can: network 1 is surer when right, and nearer when wrong.\n")


def losses_at(p: float) -> tuple[float, float]:
    """The cross-entropy and mean squared error for a dog that gets the probability p."""
    dog, prediction = np.array([[1.0, 0.0]]), np.array([[p, 1 - p]])
    return float(cross_entropy(dog, prediction)), float(mse(dog, prediction))


def follow_a_prediction(before: float, after: float) -> None:
    old, new = np.array(losses_at(before)), np.array(losses_at(after))
    print(f"{'Probability of the true class':30}{'cross-entropy':>15}{'squared error':>15}")
    for name, row in ((f"  {before:g}", old), (f"  {after:g}", new), ("the change", new - old)):
        print(f"{name:30}{row[0]:15.4f}{row[1]:15.4f}")
    print("\nCross-entropy pays the same for every tenfold rise in that probability, so")
    print("it keeps learning even when badly wrong. Near 0, squared error is flat.\n")


def plot(before: float, after: float) -> None:
    figure, (plain, stretched) = plots.panels("What a prediction costs", 1, 2, size=(11, 4.5))
    for panel, ps in ((plain, np.linspace(0.005, 1, 200)), (stretched, np.logspace(-7, 0, 200))):
        panel.plot(ps, [losses_at(p) for p in ps], label=["cross-entropy", "squared error"])
        panel.set(xlabel="probability given to the true class", ylabel="loss")
        panel.grid(alpha=0.3)
        panel.legend()
    plain.set(title="Squared error never passes 1")
    stretched.set(title=f"On a log scale: from {before:g} to {after:g}", xscale="log")
    stretched.axvspan(before, after, color="grey", alpha=0.15)
    for i, (old, new) in enumerate(zip(losses_at(before), losses_at(after), strict=True)):
        stretched.plot([before, after], [old, new], "o", color=f"C{i}")
        middle = (np.sqrt(before * after), (old + new) / 2)
        stretched.annotate(f"{new - old:+.3f}", middle, (4, 7), textcoords="offset points")
    plots.save(figure, "losses")


@options.lab("losses")
@options.number("--before", 1e-6, 1e-7, 1, "The true class's probability at first.")
@options.number("--after", 1e-3, 1e-7, 1, "Its probability after some learning.")
def main(before: float, after: float) -> None:
    """Compare classification error, squared error and cross-entropy."""
    compare_networks()
    follow_a_prediction(before, after)
    plot(before, after)


if __name__ == "__main__":
    main()
