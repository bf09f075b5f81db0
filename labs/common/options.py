"""The labs' command lines."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

Option = Callable[[Callable[..., None]], Callable[..., None]]


def lab(name: str) -> Callable[[Callable[..., None]], Callable[[], None]]:
    """Make a function, with the click options on it, into the command `kata lab NAME`."""

    def decorate(function: Callable[..., None]) -> Callable[[], None]:
        command = click.command(
            context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
            epilog="With --solutions, it runs on the model answers.",
        )(function)
        return lambda: command(prog_name=f"kata lab {name}")

    return decorate


def _number(text: str, kind: type[float], low: float, high: float) -> float:
    try:
        value = kind(text)
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        wanted = "a whole number" if kind is int else "a number"
        raise click.BadParameter(f"{text!a} is not {wanted} from {low:,} to {high:,}.")
    return value


def number(flag: str, default: float | None, low: float, high: float, help: str) -> Option:
    """An option for one number, which must be whole if `low` is."""
    return click.option(
        flag,
        type=str,
        default=default,
        metavar="N" if isinstance(low, int) else "X",
        callback=lambda _, __, text: None if text is None else _number(text, type(low), low, high),
        help=help,
    )


def numbers(flag: str, default: str | None, low: float, high: float, help: str) -> Option:
    """The same for a list, written with commas."""

    def parse(context: click.Context, option: click.Parameter, text: str | None) -> Any:
        return None if text is None else [_number(n, type(low), low, high) for n in text.split(",")]

    metavar = "N,N" if isinstance(low, int) else "X,X"
    return click.option(flag, default=default, metavar=metavar, callback=parse, help=help)


def learning_rate(default: float | None, help: str = "The size of a step.") -> Option:
    return number("--learning-rate", default, 1e-9, 1000, help)


def epochs(default: int) -> Option:
    return number("--epochs", default, 1, 10_000, "Passes over the training data.")


hidden = numbers("--hidden", "128,64", 1, 4096, "The width of each hidden layer.")
batch_size = number("--batch-size", 32, 1, 1_000_000, "Images in each step.")
seed = number("--seed", 0, 0, 2**32 - 1, "The seed of all that is random.")
data = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Read the four standard idx files, gzipped or not.",
)
full = click.option("--full", is_flag=True, help="Use all 70,000 images: a 31 MB download, once.")
