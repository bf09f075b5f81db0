"""`kata new`: a small working exercise to edit, entered in the manifest."""

import tomlkit

from nnkata import files
from nnkata.course.manifest import Course, Exercise, refuse_bad_name
from nnkata.errors import KataError

_SOLUTION = '''"""{name}: one line on what the learner builds here.

Then the lesson: why it matters, the formula, and its name in Keras.

    {name}(x) = x * x
"""

import numpy as np


def {name}(x: np.ndarray) -> np.ndarray:
    """Square each element of x, which has rank 1 to 3.

    >>> {name}(np.array([-3.0, 0.5]))
    array([9.  , 0.25])
    """
    return np.square(x)
'''

_CHECKS = """from nnkata import check, inputs, tf

HINTS = [
    "A nudge.",
    "The idea, in words.",
    "Nearly the answer.",
]


def {name}(x):
    return tf.square(x)


test_a_batch = check({name}, x=inputs.array("batch features"))
test_any_shape = check({name}, x=inputs.decimals("... features")).sized((1, 3))
test_extremes = check({name}, x=inputs.magnitudes("features", 1e-3, 1e3))
"""


_CLASS_SOLUTION = '''"""{Name}: one line on what the learner builds here.

Then the lesson: why it matters, the formula, and its name in Keras.

    average = rate * average + (1 - rate) * x, starting from 0
"""

import numpy as np


class {Name}:
    """A moving average of arrays of one shape."""

    def __init__(self, rate: float) -> None:
        """Start from an average of 0."""
        self.rate = rate
        self.average: np.ndarray | float = 0.0

    def update(self, x: np.ndarray) -> np.ndarray:
        """Take x in, and return the new average.

        >>> {Name}(0.75).update(np.array([4.0, 8.0]))
        array([1., 2.])
        """
        self.average = self.rate * self.average + (1 - self.rate) * x
        return self.average
'''

_CLASS_CHECKS = """from nnkata import check, inputs, tf

HINTS = ["A nudge.", "The idea, in words.", "Nearly the answer."]


def two_updates(answer, rate, first, second):  # the driver, which uses the learner's class
    average = answer.{Name}(rate)
    after_one = average.update(first)
    after_two = average.update(second)
    return {{"after_one": after_one, "after_two": after_two}}


def reference(rate, first, second):  # the same arguments and results, from TensorFlow
    after_one = tf.multiply(1 - rate, first)
    return {{"after_one": after_one, "after_two": rate * after_one + (1 - rate) * second}}


values = inputs.array("... features")
test_two_updates = check(
    reference, two_updates, rate=inputs.pick(0.75, 0.9, 0.0), first=values, second=values
).sized((1, 3))
"""


def new(course: Course, name: str, chapter: str | None, as_class: bool) -> str:
    refuse_bad_name(name, "kata new")
    course.solutions_folder()
    chapter = chapter or next(reversed(course.chapters), "exercises")
    exercise = Exercise(name, chapter, 1, course.root)
    if name in ("check", "either", "inputs", "np", "tf"):
        raise KataError(f"{name} is no name for an exercise: check files already use it.")
    if name in course.exercises:
        raise KataError(f"There is an exercise called {name} already.")
    for path in (exercise.solution_file, exercise.check_file, exercise.answer_file):
        if path.exists():
            raise KataError(f"{files.shown(path)} exists already, and is left alone.")

    manifest = course.root / "pyproject.toml"
    document = tomlkit.parse(files.read_text(manifest))
    chapters = document["tool"]["nnkata"].setdefault("chapters", {})
    chapters.setdefault(chapter, tomlkit.array()).append(name)
    texts = (_CLASS_SOLUTION, _CLASS_CHECKS) if as_class else (_SOLUTION, _CHECKS)
    for path, text in zip((exercise.solution_file, exercise.check_file), texts, strict=True):
        files.write(path, text.format(name=name, Name=name.title().replace("_", "")).encode())
    files.write(manifest, tomlkit.dumps(document).encode())
    kind = "chapter" if chapter in course.chapters else "new chapter"
    return (
        f"{name} is now the last exercise of the {kind} {chapter}. Edit\n"
        f"  {files.shown(exercise.solution_file)}\n  {files.shown(exercise.check_file)}\n"
        f"and then run: kata build {name}"
    )
