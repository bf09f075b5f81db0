"""`kata site`, and the page that it writes, in real Chromium."""

import copy
import gzip
import json
import re
import shutil
import zipfile
from functools import cache
from unittest import mock
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grading
import labelled
from browser import CHROMIUM, Tab, chromium, expect, served
from driving import COLUMN_SOFTMAX, COLUMNS, RIGHT_SOFTMAX, Folder, softmax_that, solution_text
from nnkata.course import manifest, recording
from nnkata.site import build, lessons
from references import ROOT

needs_tools = pytest.mark.skipif(
    not (CHROMIUM and shutil.which("npm")), reason="needs Chromium and Node.js"
)
MARKUP = "<img src=x onerror=alert(1)></pre>"


_built = cache(build._built)


def kata_site(course, folder):
    """In this process, where Pyodide and the scripts need be built only once."""
    with mock.patch.object(build, "_built", lambda: copy.deepcopy(_built())):
        return Folder(course).kata_here("site", folder)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """What the server holds. The site lies under a sub-path."""
    root = tmp_path_factory.mktemp("served")
    run = kata_site(ROOT, root / "some/course")
    assert f"{len(labelled.COURSE.exercises)} exercises, with solutions" in run
    return root


@pytest.fixture(scope="module")
def server(root):
    with served(root) as url, chromium() as browser:
        yield url, browser


@pytest.fixture
def visit(server):
    """Opens tabs of one new profile, which must ask no other host for anything."""
    url, browser = server
    context, hosts, errors = browser.new_context(), set(), []
    context.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    context.on("weberror", lambda error: errors.append(error.error))

    def visit(name="", folder="some/course"):
        return Tab(context, f"{url}{folder}/#{name}")

    visit.context = context
    yield visit
    context.close()
    assert (hosts - {""}, errors) == ({urlsplit(url).netloc}, [])


@needs_tools
@pytest.mark.slow
def test_from_a_stub_to_a_mark(visit, tmp_path):
    tab = visit()
    tab.page.get_by_role("link", name=re.compile("^softmax ?, to do")).press("Enter")
    expect(tab.page.get_by_role("heading", name="softmax", level=1)).to_be_focused()
    assert "softmax: to do" in tab.check()
    assert COLUMNS in tab.check(COLUMN_SOFTMAX)
    tab.check(softmax_that(f"print({MARKUP!r}); '\U0001f600'; logits = logits * 3"))
    assert "One change on line 5 is enough" in tab.located()
    expect(tab.editor.locator(".suspect mark")).to_have_text("3")
    expect(tab.verdict).to_contain_text(MARKUP)
    expect(tab.page.locator("img")).to_have_count(0)
    tab.press("Hint")
    assert re.search(
        "all 11 recorded checks pass.*replay.*searched", tab.check(RIGHT_SOFTMAX), re.S
    )
    tab.open("relu")
    tab.write("# half a thought")

    tab.page.reload()
    expect(tab.editor).to_have_text("# half a thought")
    expect(tab.status("softmax")).to_have_text(", done")
    tab.press("Reset")
    expect(tab.editor).to_contain_text("raise NotImplementedError")
    tab.press("Earlier versions")
    tab.press("Restore")
    expect(tab.editor).to_have_text("# half a thought")
    tab.open("softmax")
    expect(tab.page.get_by_role("heading", name="Hint 1 of 3")).to_be_visible()

    work, course = tab.download(tmp_path / "ada.zip"), Folder.course(tmp_path / "course")
    grading.draw_here(course, course / "grades", "relu", "softmax")
    course.kata("grade", work, "--out", "grades", "--only", "relu,softmax", "--unconfined")
    [row] = json.loads((course / "grades/grades.json").read_text())["submissions"].values()
    assert [each["status"] for each in row["exercises"].values()] == ["failed", "passed"]
    shutil.unpack_archive(work, course.root)
    assert course.pytest("tests/test_softmax.py", "--quick").code == 0

    tab.press("Stub")
    tab.page.go_back()
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    tab.open("softmax")
    tab.editor.press("ControlOrMeta+End")
    tab.editor.press("x")
    expect(tab.status("softmax")).to_have_text(", begun")
    tab.open("relu")
    tab.open("softmax")
    tab.editor.press("ControlOrMeta+z")
    expect(tab.status("softmax")).to_have_text(", done")

    tab.write("# written since")
    expect(tab.load(work)).to_contain_text("Loaded relu, softmax")
    expect(tab.status("softmax")).to_have_text(", done")
    with zipfile.ZipFile(tab.download(tmp_path / "again.zip")) as again:
        assert b"# written since" in map(again.read, again.namelist())
    tab.page.evaluate("localStorage.clear()")
    tab.page.reload()
    expect(tab.load(tmp_path / "again.zip")).to_contain_text("Loaded relu, softmax")
    tab.press("Earlier versions")
    expect(tab.page.get_by_role("dialog")).to_contain_text("# written since")
    tab.press("Close")
    (tmp_path / "cut.zip").write_bytes(work.read_bytes()[:99])
    expect(tab.load(tmp_path / "cut.zip")).to_contain_text("cannot be read as a zip")


@needs_tools
@pytest.mark.slow
def test_a_hang_or_a_crash_costs_one_check(visit):
    tab = visit("softmax")
    assert "Is there an endless loop?" in tab.check(softmax_that("while True: pass"))
    expect(tab.editor.locator(".suspect")).to_contain_text("while True")
    assert "had to be stopped" in tab.check(softmax_that("sum(range(10**15))"))
    assert "Python crashed" in tab.check(softmax_that("import os; os.abort()"))
    assert "checks pass" in tab.check(RIGHT_SOFTMAX)


@needs_tools
@pytest.mark.slow
def test_every_solution_passes_and_32_bits_are_explained(visit, tmp_path):
    tab = visit("param_count")
    solutions = shutil.make_archive(tmp_path / "all", "zip", ROOT / "solutions")
    count = len(labelled.COURSE.exercises)
    expect(tab.load(solutions)).to_contain_text(f"Loaded {count} answers")
    expect(tab.page.locator("#total")).to_have_text(f"{count} of {count} done")
    right = [a for a in labelled.answers() if (a.exercise, a.verdict) == ("param_count", "right")]
    verdicts = [tab.check(each.code) for each in right]
    assert {("all 5" in each, "the browser's doing" in each) for each in verdicts} == {
        (True, False),
        (False, True),
    }
    tab.open("softmax")
    tab.press("Reset")
    expect(tab.status("attention")).to_have_text(", passes on loan")


@needs_tools
@pytest.mark.slow
def test_tabs_share_work_and_a_browser_that_stores_nothing_says_so(visit, tmp_path):
    visit.context.route("**/worker.js", lambda route: route.abort())  # none of it needs Python
    first, second = visit("relu"), visit("relu")
    first.write("# one")
    expect(second.editor).to_have_text("# one")
    second.write("# two")
    expect(first.editor).to_have_text("# two")
    assert "Python could not start" in first.check()

    refusing = "Storage.prototype.setItem = () => { throw new Error('full') }"
    first.page.evaluate(f"() => {{ {refusing} }}")
    first.write("# three")
    expect(first.page.get_by_role("alert")).to_contain_text("refuses to store your work")
    first.open("mse")
    with zipfile.ZipFile(first.download(tmp_path / "work.zip")) as work:
        assert work.read("exercises/relu.py") == b"# three"


@needs_tools
@pytest.mark.slow
def test_a_handouts_site_holds_no_secret_and_a_newer_one_keeps_the_work(visit, root, tmp_path):
    course, site = Folder.course(tmp_path / "course", ["relu"]), root / "class"
    course.kata("new", "double")
    own = 'def double(x):\n    """Twice."""\n    return x + x  # SECRET\n'
    (course / "solutions/double.py").write_text(f'"""Double.\n\n{MARKUP}\n"""\n\n\n{own}')
    (course / "tests/test_double.py").write_text(
        "from nnkata import check, inputs, tf\ndef double(x): return tf.add(x, x)  # SECRET\n"
        'test_it = check(double, x=inputs.array("n"))\ntest_SECRET = test_it.sized(9).hidden()\n'
    )
    assert course.kata_here("build").code == 0
    course.kata("init", tmp_path / "handout", "--no-solutions")
    assert "2 exercises, without solutions" in kata_site(tmp_path / "handout", site)
    [page] = site.glob("page-*")
    with zipfile.ZipFile(page / "course.data") as data:
        assert not [name for name in data.namelist() if name.endswith(".py")]
        recorded = gzip.decompress(data.read("tests/recordings/double.jsonl.gz"))
    assert b"SECRET" not in recorded + (page / "course.json").read_bytes()
    tab = visit("double", "class")
    expect(tab.page.get_by_role("article")).to_contain_text(MARKUP)
    expect(tab.page.get_by_role("button", name="Solution")).to_be_hidden()
    assert "has no search" in tab.check("def double(x): return 2 * x")

    (site / "CNAME").write_text("kept")
    course.edit("solutions/double.py", "Twice.", "Two times.")
    assert course.kata_here("build").code == 0
    assert "can read your solutions to double" in kata_site(course.root, site)
    assert ((site / "CNAME").exists(), page.exists()) == (True, False)
    tab.page.reload()
    expect(tab.editor).to_have_text("def double(x): return 2 * x")
    expect(tab.page.get_by_text("has changed since you began")).to_be_visible()
    other = visit("relu")
    other.write(solution_text("relu"))
    tab.open("relu")
    expect(tab.editor).to_contain_text("raise NotImplementedError")  # another course's work


@needs_tools
@pytest.mark.slow
def test_the_site_is_under_20_mb_compressed(root):
    paths = [path for path in (root / "some").rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 1)) for path in paths) < 20_000_000


def test_it_says_when_node_is_missing_and_overwrites_no_other_page(course, tmp_path):
    course.environment["PATH"] = ""
    assert "needs Node.js" in course.kata("site", "site")
    assert not (course / "site").exists()
    (tmp_path / "index.html").write_text("mine")
    assert "has an index.html of its own" in course.kata("site", tmp_path)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(["a", "b  c", " ", "    ", "\n", "\n\n", "- ", ">>> "])))
def test_a_lesson_loses_no_word(pieces):
    shown = " ".join(item for block in lessons.blocks("".join(pieces)) for item in block.items)
    assert re.findall("[abc]", shown) == re.findall("[abc]", "".join(pieces))


def test_a_lessons_tables_keep_their_layout_and_its_lists_their_numbers():
    stub = recording.read(manifest.load(ROOT).exercises["sampling"]).about.stub
    found = lessons.blocks(stub.split('"""')[1])
    assert [(each.kind, len(each.items)) for each in found[1:4]] == [
        ("prose", 1),
        ("steps", 3),
        ("fixed", 1),
    ]
    assert found[3].items[0].startswith("token                   0       1")
