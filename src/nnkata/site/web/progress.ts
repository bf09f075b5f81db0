// The chapters, and how far the learner is in each.

import { type Chapter, type Course, type Exercise, exercisesOf } from "./course";
import { byId, element, fill, paragraph } from "./dom";
import type { Status, Work } from "./work";

const WORDS: Record<Status, string> = {
  passed: "done",
  lent: "passes on loan",
  failed: "failing",
  error: "could not be judged",
  begun: "begun",
  todo: "to do",
};

export const linkTo = (name: string, label: string, className = "") =>
  element("a", { href: `#${name}`, className }, label);

export function exerciseList(chapter: Chapter, work: Work, current?: Exercise): HTMLElement {
  const items = chapter.exercises.map((exercise) => {
    const status = work.status(exercise.name);
    const link = element(
      "a",
      {
        href: `#${exercise.name}`,
        className: `chip ${status}`,
        title: `${exercise.summary} (${WORDS[status]})`,
        ariaCurrent: exercise === current ? "page" : null,
      },
      exercise.name,
      exercise.isOptional && element("small", {}, " optional"),
      element("span", { className: "unseen" }, `, ${WORDS[status]}`),
    );
    return element("li", {}, link);
  });
  return element("ol", { className: "chips" }, ...items);
}

function tally(exercises: Exercise[], work: Work): HTMLElement {
  const value = exercises.filter((each) => work.status(each.name) === "passed").length;
  const bar = element("progress", { max: exercises.length, value, ariaHidden: "true" });
  return element("span", { className: "tally" }, bar, `${value} of ${exercises.length} done`);
}

export function showProgress(course: Course, work: Work): void {
  const exercises = exercisesOf(course);
  const unfinished = exercises.filter((each) => work.status(each.name) !== "passed");
  const next =
    unfinished.find((each) => work.status(each.name) !== "todo") ??
    unfinished.find((each) => !each.isOptional) ??
    unfinished[0];
  const verb = Object.keys(work.answers()).length ? "Go on" : "Start";
  fill(byId("total"), tally(exercises, work));
  fill(
    byId("next"),
    next ? linkTo(next.name, `${verb} with ${next.name}`, "primary") : "That is the whole course.",
  );
  fill(
    byId("chapters"),
    ...course.chapters.map((chapter) =>
      element(
        "li",
        {},
        element("header", {}, element("h2", {}, chapter.name), tally(chapter.exercises, work)),
        paragraph(chapter.introduction),
        exerciseList(chapter, work),
      ),
    ),
  );
}
