// One exercise: its lesson, the editor, and the buttons around it.

import { type Block, type Course, type Exercise, exercisesOf } from "./course";
import { button, byId, element, fill, fixed, paragraph, prose, tell } from "./dom";
import { Editor, readOnly } from "./editor";
import type { Judge } from "./judge";
import { exerciseList } from "./progress";
import { showDetails, showStatus } from "./verdict";
import type { Work } from "./work";

export class ExerciseView {
  private editor: Editor;
  private exercise!: Exercise;
  private shown?: { code: string; status: string }; // what the verdict on show is about
  private latest = 0; // counts checks and visits, so that a late verdict is not shown

  constructor(
    private course: Course,
    private work: Work,
    private judge: Judge,
    private onChange: () => void,
  ) {
    this.editor = new Editor(byId("editor"), (code, before) => {
      const status = work.status(this.exercise.name);
      work.save(this.exercise, code, before);
      this.dimIfOutdated();
      if (work.status(this.exercise.name) !== status) onChange();
    });
    byId("check").onclick = () => this.check();
    byId("hint").onclick = () => this.hint();
    byId("solution").onclick = () => this.solution();
    byId("stub").onclick = () => this.stub();
    byId("earlier").onclick = () => this.earlier();
    byId("reset").onclick = () => this.replace(this.exercise.stub, "This is the stub again.");
    addEventListener("keydown", (event) => {
      const isCheck = (event.ctrlKey || event.metaKey) && ["Enter", "s"].includes(event.key);
      if (!isCheck || byId("exercise").hidden) return;
      event.preventDefault();
      this.check();
    });
  }

  open(exercise: Exercise): void {
    this.exercise = exercise;
    fill(byId("name"), exercise.name);
    fill(byId("summary"), ...prose(exercise.summary));
    fill(byId("blocks"), ...exercise.lesson.map(block));
    for (const id of ["lesson", "feedback"]) byId(id).scrollTop = 0;
    this.load();
    this.refresh();
  }

  /** Show what is stored, which another tab may have changed. */
  refresh(): void {
    const { exercise, work } = this;
    const chapter = this.course.chapters.find((each) => each.exercises.includes(exercise));
    if (!chapter) return;
    if (work.code(exercise) !== this.editor.code) this.load();
    this.dimIfOutdated();
    fill(byId("chapter"), chapter.name);
    fill(byId("siblings"), exerciseList(chapter, work, exercise));
    const hints = exercise.hints.slice(0, work.hints(exercise.name));
    if (byId("hints").dataset.shown !== `${exercise.name} ${hints.length}`) {
      byId("hints").dataset.shown = `${exercise.name} ${hints.length}`;
      fill(byId("hints"), ...hints.map((text, n) => hint(text, n + 1, exercise.hints.length)));
    }
    byId("hint").ariaDisabled = String(hints.length === exercise.hints.length);
    byId("hint").hidden = !exercise.hints.length;
    byId("solution").hidden = !exercise.solution;
    byId("earlier").hidden = !Object.keys(work.earlier(exercise.name)).length;
    byId("changed").hidden = !work.hasOldStub(exercise);
  }

  private load(): void {
    this.latest++;
    this.editor.open(this.exercise.name, this.work.code(this.exercise));
    showStatus("");
  }

  /** A prerequisite may have changed too, in another tab. */
  private dimIfOutdated(): void {
    const { code, status } = this.shown ?? {};
    const holds = status === "todo" || status === this.work.status(this.exercise.name);
    byId("verdict").classList.toggle("outdated", code !== this.editor.code || !holds);
  }

  private async check(): Promise<void> {
    const { exercise, editor } = this;
    const [code, number, all] = [editor.code, ++this.latest, exercisesOf(this.course)];
    let isFirst = true;
    tell();
    editor.mark([]);
    showStatus("waiting", "Checking…");
    try {
      await this.judge.check(exercise.name, (report) => {
        if (number !== this.latest) return;
        if (isFirst)
          showStatus(report.status, `${exercise.name}: ${report.headline}`, report.sentence);
        showDetails(report, exercise, all[all.indexOf(exercise) + 1], (line) => editor.goTo(line));
        if (editor.code === code) editor.mark(report.marks);
        this.shown = { code, status: report.status };
        this.dimIfOutdated();
        if (isFirst) byId("headline").scrollIntoView({ block: "nearest" });
        isFirst = false;
      });
    } catch (error) {
      const advice = "Your work is not affected. Check your connection, and reload the page.";
      this.shown = { code, status: "todo" };
      if (number === this.latest)
        showStatus("error", "Python could not start", `${advice}\n${error}`);
    }
  }

  private hint(): void {
    const { name, hints } = this.exercise;
    if (this.work.hints(name) < hints.length) this.work.takeHint(name);
    this.refresh();
    byId("hints").lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  private solution(): void {
    const { name, solution } = this.exercise;
    const question = `${name} does not pass yet. Show the model answer anyway?`;
    if (this.work.status(name) === "passed" || confirm(question)) {
      showDialog(`The model answer to ${name}`, readOnly(solution, "The model answer"));
    }
  }

  private stub(): void {
    this.work.meetStub(this.exercise);
    this.refresh();
    showDialog(`The stub of ${this.exercise.name}`, readOnly(this.exercise.stub, "The stub"));
  }

  private earlier(): void {
    const versions = Object.entries(this.work.earlier(this.exercise.name)).reverse();
    const sections = versions.map(([time, code]) => {
      const label = `Until ${new Date(time).toLocaleString()}`;
      const restore = button("Restore", () => {
        byId<HTMLDialogElement>("dialog").close();
        this.replace(code, "That version is restored.");
      });
      const heading = element("header", {}, element("h3", {}, label), restore);
      return element("section", {}, heading, readOnly(code, label));
    });
    showDialog(`Earlier versions of ${this.exercise.name}`, ...sections);
  }

  private replace(code: string, news: string): void {
    const isKept = ![code, this.exercise.stub].includes(this.editor.code);
    this.work.save(this.exercise, code);
    this.onChange();
    this.judge.catchUp();
    tell(isKept ? `${news} What you had is kept under Earlier versions.` : news);
  }
}

function block({ kind, items, start }: Block): HTMLElement {
  if (kind === "fixed") return fixed(...items);
  if (kind === "prose") return element("p", {}, ...items.flatMap(prose));
  const rows = items.map((item) => element("li", {}, ...prose(item)));
  return kind === "steps" ? element("ol", { start }, ...rows) : element("ul", {}, ...rows);
}

const hint = (text: string, number: number, count: number) =>
  element("div", {}, element("h2", {}, `Hint ${number} of ${count}`), paragraph(text));

function showDialog(title: string, ...contents: HTMLElement[]): void {
  fill(byId("dialog-title"), title);
  fill(byId("dialog-body"), ...contents);
  byId<HTMLDialogElement>("dialog").showModal();
}
