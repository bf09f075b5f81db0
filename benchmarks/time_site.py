"""The site in Chromium, on loopback: how soon it answers, and whether it answers rightly."""

import gzip
import statistics
import time

import labelled
from browser import Tab, chromium, served
from driving import Folder, solution_text
from references import ROOT
from timing import KATA, NAMES, row


def first_visit(browser, url):
    """With nothing cached: the seconds until an answer is in the editor, and until its verdict."""
    start = time.perf_counter()
    tab = Tab(browser.new_context(), f"{url}#softmax")
    tab.write(solution_text("softmax"))
    edited = time.perf_counter() - start
    assert "checks pass" in tab.check()
    judged = time.perf_counter() - start
    tab.page.context.close()
    return edited, judged


def site(scratch):
    assert Folder(ROOT).run(KATA, "site", scratch / "site").code == 0
    paths = [path for path in (scratch / "site").rglob("*") if path.is_file()]
    print(f"site: {sum(len(gzip.compress(p.read_bytes())) for p in paths) / 1e6:.1f} MB compressed")
    solutions = [labelled.Labelled(n, "solution", "right", "", solution_text(n)) for n in NAMES]
    with served(scratch / "site") as url, chromium() as browser:
        visits = [first_visit(browser, url) for _ in range(5)]
        edited, judged = map(statistics.median, zip(*visits, strict=True))
        print(f"site: edited after {edited:.2f} s, first verdict after {judged:.2f} s")
        tab, times, differing = Tab(browser.new_context(), f"{url}#{NAMES[0]}"), {}, []
        tab.check()
        for name in NAMES:  # its solution comes last, and stays for the later exercises
            tab.open(name)
            for answer in [a for a in labelled.answers() + solutions if a.exercise == name]:
                tab.write(answer.code)
                start = time.perf_counter()
                text = tab.check()
                times[answer.name] = time.perf_counter() - start
                if (f"{name}: all" in text) != (answer.verdict == "right"):
                    differing.append(answer.name + " (explained)" * ("browser's doing" in text))
                tab.located()
    row("site, later verdicts", times)
    print(f"site: {len(differing)} of {len(times)} judged against their label: {differing}")
