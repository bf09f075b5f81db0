"""Judge the labelled answers in selftests/answers/: by the replay, the search and `kata grade`."""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "selftests"))

import grading
import labelled
from driving import Folder, solution_text
from nnkata.course import fresh
from nnkata.render import report

ANSWERS = labelled.answers()


def replay():
    verdicts = [answer.judged() for answer in ANSWERS]
    wrong = [v for a, v in zip(ANSWERS, verdicts, strict=True) if a.verdict == "wrong"]
    right = [v for a, v in zip(ANSWERS, verdicts, strict=True) if a.verdict == "right"]
    print(f"wrong answers caught: {sum(not each.passed for each in wrong)} of {len(wrong)}")
    print(f"given a sentence: {sum(bool(each.diagnosis) for each in wrong)} of {len(wrong)}")
    print(f"right answers accepted: {sum(each.passed for each in right)} of {len(right)}")


def diagnoses():
    answers, explained, seconds = labelled.answers("untuned"), [], []
    for answer in answers:
        judge = answer.judge()
        verdict, began = judge.verdict(answer.exercise), time.perf_counter()
        located = judge.located(verdict)
        seconds += [time.perf_counter() - began] * verdict.may_be_located
        explained += [answer] * bool(located.cause or located.suspects)
    kinds = {"all": bool, "in loops": lambda a: a.loops, "two mistakes": lambda a: a.mistakes > 1}
    for kind, is_one in kinds.items():
        counts = [sum(map(is_one, each)) for each in (explained, answers)]
        print(f"untuned answers given their cause or line, {kind}: {counts[0]} of {counts[1]}")
    median, worst = statistics.median(seconds), max(seconds)
    print(f"{len(seconds)} searches for a place: median {median:.2f} s, worst {worst:.2f} s")


def searches(seeds):
    passed = total = 0
    for name, exercise in labelled.COURSE.exercises.items():
        right = [each for each in ANSWERS if (each.exercise, each.verdict) == (name, "right")]
        right.append(labelled.Labelled(name, "solution", "right", "", solution_text(name)))
        for seed in range(100, 100 + seeds):
            cases = fresh.draw(exercise.check_file, seed)
            for answer in right:
                verdict = answer.judged(fresh=cases)
                passed, total = passed + verdict.passed, total + 1
                if not verdict.passed:
                    print(f"seed {seed}, {name} {answer.id}: {report.headline(verdict)}")
    print(f"searches passed by right answers and solutions, on {seeds} seeds: {passed} of {total}")


def grades(seeds):
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        course = Folder.course(scratch / "course", names=[])
        labelled.write_class(scratch / "class", ANSWERS)
        for seed in range(1, seeds + 1):
            results = grading.grade(course, scratch / "class", scratch / "out", "--seed", seed)
            differing = labelled.misgraded(results, ANSWERS)
            print(
                f"seed {seed}: {len(differing)} of {len(ANSWERS)} graded against their label",
                *differing,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--search-seeds", type=int, default=20)
    parser.add_argument("--grade-seeds", type=int, default=5)
    options = parser.parse_args()
    replay()
    diagnoses()
    searches(options.search_seeds)
    grades(options.grade_seeds)
