// The page: it joins the parts, and shows the view that the address names.

import { type Course, exercisesOf } from "./course";
import { byId, fill, tell } from "./dom";
import { ExerciseView } from "./exercise";
import { Judge } from "./judge";
import { showProgress } from "./progress";
import { Python } from "./python";
import { Store } from "./store";
import { download, upload } from "./transfer";
import { Work } from "./work";

const STATES = { loading: "Python is loading…", ready: "", unavailable: "Python could not start" };

const course: Course = await (await fetch(new URL("course.json", import.meta.url))).json();
const work = new Work(
  new Store((isRefusing) => {
    byId("refusal").hidden = !isRefusing;
  }),
);
const python = new Python(document.body.dataset.python ?? "", course.secondsForACall, (state) => {
  fill(byId("python"), STATES[state]).dataset.state = state;
});
const judge = new Judge(course, work, python, refresh);
const view = new ExerciseView(course, work, judge, refresh);

/** The lists are made anew, so the focus is put back where it was. */
function refresh(): void {
  const focused = document.activeElement;
  const list = focused?.closest("[data-redrawn]");
  showProgress(course, work);
  view.refresh();
  const links = [...(list?.querySelectorAll("a") ?? [])];
  links.find((link) => link.href === (focused as HTMLAnchorElement).href)?.focus();
}

function route(): void {
  const address = (name: string) => new URL(`#${name}`, location.href).hash;
  const exercise = exercisesOf(course).find((each) => address(each.name) === location.hash);
  byId<HTMLDialogElement>("dialog").close();
  document.title = exercise ? `${exercise.name} · ${course.title}` : course.title;
  byId("overview").hidden = Boolean(exercise);
  byId("exercise").hidden = !exercise;
  if (exercise) view.open(exercise);
  const unknown = !exercise && location.hash.slice(1);
  tell(...(unknown ? [`This course has no exercise called ${unknown}.`] : []));
  scrollTo(0, 0);
  judge.catchUp();
}

addEventListener("hashchange", () => {
  route();
  document.querySelector<HTMLElement>("main > :not([hidden]) h1")?.focus({ preventScroll: true });
});
for (const event of ["storage", "focus", "pageshow"]) addEventListener(event, refresh);

const chooser = byId<HTMLInputElement>("chooser");
byId("download").onclick = () => download(course, work);
byId("upload").onclick = () => chooser.click();
chooser.onchange = async () => {
  for (const file of [...(chooser.files ?? [])]) await upload(file, course, work, python);
  chooser.value = "";
  refresh();
  judge.catchUp();
};

byId("starting").remove();
refresh();
route();
