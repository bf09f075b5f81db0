"""Saying at once if training will be slow, how slow, and which of your functions is the cause."""

import cProfile
import time
from collections.abc import Callable

Step = Callable[[int], object]  # does its work on so many samples

_PATIENCE = 30  # seconds
_SAMPLES = 3


def tell(*plan: tuple[Step, int, int]) -> None:
    """For each step: the samples that it will get at a time, and how often it will be taken."""
    estimates = [(_seconds(step, samples) * times, step) for step, samples, times in plan]
    total = sum(seconds for seconds, _ in estimates)
    if total > _PATIENCE:
        slowest = max(estimates, key=lambda each: each[0])[1]
        print(f"This will take about {_duration(total)}, most of it in your {_cause(slowest)}.")
        print("Ctrl-C stops it.\n", flush=True)


def _seconds(step: Step, samples: int) -> float:
    """From its times on one sample and on a few, since a whole batch could take minutes."""
    one, few = (_least_time(step, count) for count in (1, _SAMPLES))
    if few < 0.002 * _SAMPLES:  # quick enough to try on more
        tried = min(samples, 64)
        return _least_time(step, tried) * samples / tried
    return one + max(few - one, 0) * (samples - 1) / (_SAMPLES - 1)


def _least_time(step: Step, samples: int) -> float:
    times: list[float] = []
    while len(times) < 3 and sum(times) < 0.5:
        began = time.perf_counter()
        step(samples)
        times.append(time.perf_counter() - began)
    return min(times)


def _cause(step: Step) -> str:
    with cProfile.Profile() as profile:
        step(_SAMPLES)
    # Every function of yours has been given a look at nnkata's timer, and no other has.
    yours = {e.code: e for e in profile.getstats() if "__tick__" in getattr(e.code, "co_names", ())}
    own_time = {
        code: entry.totaltime - sum(c.totaltime for c in entry.calls or () if c.code in yours)
        for code, entry in yours.items()
    }
    return str(getattr(max(own_time, key=own_time.__getitem__), "co_name", ""))


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{round(seconds, -1):.0f} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 6000 else f"{seconds / 3600:.0f} hours"
