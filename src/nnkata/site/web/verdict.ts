// A report, as elements.

import type { Exercise, Report } from "./course";
import { button, byId, element, fill, fixed, paragraph } from "./dom";
import { linkTo } from "./progress";

/** A screen reader is told this part as it changes, and may read on for the rest. */
export function showStatus(className: string, headline = "", sentence = ""): void {
  byId("verdict").className = className;
  fill(byId("headline"), headline && element("h2", {}, headline), paragraph(sentence, "sentence"));
  fill(byId("details"));
}

export function showDetails(
  report: Report,
  exercise: Exercise,
  next: Exercise | undefined,
  goTo: (line: number) => void,
): void {
  const places = report.marks.map(({ line, pieces: [before, marked, after] }) =>
    element(
      "div",
      { className: "place" },
      button(`Line ${line}`, () => goTo(line)),
      fixed(
        before.trimStart(),
        marked && element("mark", {}, marked),
        marked ? after : after.trim(),
      ),
    ),
  );
  const isPass = report.status === "passed" || report.status === "lent";
  fill(
    byId("details"),
    paragraph(report.mayBeLocated ? "Looking for the line to change…" : "", "quiet"),
    paragraph(report.claim),
    ...places,
    report.evidence && fixed(report.evidence),
    report.fullEvidence &&
      element("details", {}, element("summary", {}, "Every value"), fixed(report.fullEvidence)),
    ...report.notes.map((note) => paragraph(note)),
    report.blockedBy && linkTo(report.blockedBy, `Go to ${report.blockedBy}`, "primary"),
    isPass && paragraph(exercise.afterAPass, "quiet"),
    isPass && linkTo(next?.name ?? "", next ? `Next: ${next.name}` : "All chapters", "primary"),
  );
}
