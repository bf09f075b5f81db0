// A learner's work: answers, their earlier versions, their verdicts, and the hints taken.

import { strToU8, zipSync } from "fflate";
import type { Answers, Exercise, Report } from "./course";
import type { Store } from "./store";

export type Status = Report["status"] | "begun";

export class Work {
  constructor(private store: Store) {}

  /** Those of exercises that the site no longer has, too. */
  answers = (): Answers => this.store.under("answer ");

  code = (exercise: Exercise) => this.store.get(`answer ${exercise.name}`) ?? exercise.stub;

  /** Whatever stands there and is not `edited`, as from another tab, is kept. */
  save(exercise: Exercise, code: string, edited?: string): void {
    const { name, stub } = exercise;
    const before = this.code(exercise);
    if (before === code) return;
    const kept = Object.values(this.earlier(name));
    if (![edited, stub, ...kept].includes(before)) {
      this.store.set(`earlier ${name}.${new Date().toISOString()}`, before);
    }
    this.store.set(`answer ${name}`, code === stub ? null : code);
    this.store.set(`verdict ${name}`, null);
    if (before === stub) this.meetStub(exercise);
  }

  /** By the time at which each was replaced. */
  earlier = (name: string) => this.store.under(`earlier ${name}.`);

  status(name: string): Status {
    const status = this.store.get(`verdict ${name}`)?.split(" ")[0] as Status | undefined;
    const isBegun = this.store.get(`answer ${name}`) !== null;
    return isBegun ? (status && status !== "todo" ? status : "begun") : "todo";
  }

  /** `digest` stands for all that the verdict follows from. */
  remember = (name: string, status: Status, digest: string) =>
    this.store.set(`verdict ${name}`, `${status} ${digest}`);

  isOutdated(name: string, digest: string): boolean {
    return this.store.get(`verdict ${name}`)?.endsWith(` ${digest}`) === false;
  }

  hints = (name: string) => Number(this.store.get(`hints ${name}`));

  takeHint = (name: string) => this.store.set(`hints ${name}`, String(this.hints(name) + 1));

  meetStub = (exercise: Exercise) => this.store.set(`stub ${exercise.name}`, exercise.stubDigest);

  hasOldStub = (exercise: Exercise) =>
    this.status(exercise.name) !== "todo" &&
    this.store.get(`stub ${exercise.name}`) !== exercise.stubDigest;

  /** Laid out as in a course on a disk. */
  zip(): Blob {
    const folder = (texts: Answers) =>
      Object.fromEntries(
        Object.entries(texts).map(([name, code]) => [
          `${name.replaceAll(":", "-")}.py`,
          strToU8(code),
        ]),
      );
    const backups = folder(this.store.under("earlier "));
    const data = zipSync({ exercises: folder(this.answers()), backups });
    return new Blob([new Uint8Array(data)], { type: "application/zip" });
  }
}
