"""Writing all the results: in a draft folder, and into place only when they are whole."""

import tempfile
import zipfile
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from nnkata.grade.assignment import Assignment
from nnkata.grade.reports import escaping, feedback_zip
from nnkata.grade.reports.gradebook import Gradebook
from nnkata.grade.reports.moodle import Worksheet
from nnkata.grade.reports.summary import Summary
from nnkata.grade.rows import Row

_FILES = (
    "feedback",
    "feedback.zip",
    "summary.md",
    "canvas.csv",
    "moodle.csv",
    "grades.csv",
    "grades.json",
)


def write(
    out: Path,
    assignment: Assignment,
    rows: Iterable[Row],
    summary: Summary,
    sheet: Worksheet | None,
) -> Path | None:
    """Whatever is replaced moves to earlier/, since it may have been edited. Return where."""
    earlier = next(path for n in count(1) if not (path := out / "earlier" / str(n)).exists())
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=out) as folder:
        draft = Path(folder)
        unchanged_work = _draft(draft, assignment, rows, summary, sheet)
        old_work = [f"work/{path.name}" for path in (out / "work").glob("*")]
        for name in [*_FILES, *(each for each in old_work if each not in unchanged_work)]:
            _move(out / name, earlier / name)
        for name in [*_FILES, *(f"work/{path.name}" for path in (draft / "work").glob("*"))]:
            _move(draft / name, out / name)
    return earlier if earlier.exists() else None


def _draft(
    draft: Path,
    assignment: Assignment,
    rows: Iterable[Row],
    summary: Summary,
    sheet: Worksheet | None,
) -> set[str]:
    taken: set[str] = set()
    unchanged_work, unreached, returned = set(), [], 0
    with ExitStack() as stack:
        book = Gradebook(draft, assignment, list(summary.notices), stack)
        archive = stack.enter_context(
            zipfile.ZipFile(draft / "feedback.zip", "w", zipfile.ZIP_DEFLATED)
        )
        for row in rows:
            record, file_name = row.record, escaping.unique_file_name(row.record.name, taken)
            book.add(row, file_name)
            summary.add(row)
            if not _write_work(record.judged_code, f"work/{file_name}", draft):
                unchanged_work.add(f"work/{file_name}")
            text = f"{assignment.title}: {row.standing}\n\n{row.feedback}"
            if entry := feedback_zip.entry(record.name, record.address, text):
                archive.writestr(*entry)
                returned += 1
            else:
                unreached.append((record.name, f"{file_name}.txt"))
            if sheet and not sheet.add(row):
                summary.notices.append(f"{record.name}: No row of the worksheet is theirs.")
        for name, file in unreached:  # with no platform at all, it is simply everybody's report
            if returned:
                summary.notices.append(
                    f"{name}: feedback.zip cannot reach them. Send feedback/{file}."
                )
            else:
                archive.write(draft / "feedback" / file, file)
        for name in book.not_on_canvas:
            summary.notices.append(f"{name}: canvas.csv has no row for them, for want of their id.")
        book.finish()
    if sheet:
        (draft / "moodle.csv").write_text(sheet.text(), encoding="utf-8-sig", newline="")
    (draft / "summary.md").write_text(summary.as_markdown(), "utf-8")
    return unchanged_work


def _write_work(code: dict[str, str], folder: str, draft: Path) -> bool:
    """Return whether it differs from what is in place."""
    taken: set[str] = set()
    wanted = {
        escaping.unique_path(path, taken): text.encode(errors="replace")
        for path, text in code.items()
    }
    present = draft.parent / folder
    paths = [path for path in present.rglob("*") if path.is_file()]
    if present.is_dir() and wanted == {
        p.relative_to(present).as_posix(): p.read_bytes() for p in paths
    }:
        return False
    for inner in {"", *(path.rpartition("/")[0] for path in wanted)}:
        (draft / folder / inner).mkdir(parents=True, exist_ok=True)
    for path, data in wanted.items():
        draft.joinpath(folder, path).write_bytes(data)
    return True


def _move(old: Path, new: Path) -> None:
    if old.exists():
        new.parent.mkdir(parents=True, exist_ok=True)
        old.rename(new)
