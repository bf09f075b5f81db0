// A learner's work: answers, their earlier versions, their verdicts, and the hints taken.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Answers, Exercise, Report } from "./course";
import type { Store } from "./store";

export type Status = Report["status"] | "begun";

interface Verdict {
  status: Status;
  code: string;
  digest: string; // of all that it follows from
}

const BACKUP = /^backups\/(.+)\.([\d-]+T\d\d)-(\d\d)-([\d.]+Z)\.py$/;

export class Work {
  constructor(private store: Store) {}

  /** Those of exercises that the site no longer has, too. */
  answers = (): Answers => this.store.under("answer ");

  code = (exercise: Exercise) => this.store.get(`answer ${exercise.name}`) ?? exercise.stub;

  /** What it replaces is kept, unless that is just being `edited` and did not pass. */
  save(exercise: Exercise, code: string, edited?: string): void {
    const { name, stub } = exercise;
    const before = this.code(exercise);
    if (before === code) return;
    const didPass = ["passed", "lent"].includes(this.status(name));
    if (before !== stub && (before !== edited || didPass)) {
      this.keep(name, new Date().toISOString(), before);
    }
    this.store.set(`answer ${name}`, code === stub ? null : code);
    if (before === stub) this.meetStub(exercise);
  }

  keep(name: string, time: string, code: string): void {
    if (!Object.values(this.earlier(name)).includes(code)) {
      this.store.set(`earlier ${name}.${time}`, code);
    }
  }

  /** By the time at which each was replaced. */
  earlier = (name: string) => this.store.under(`earlier ${name}.`);

  status(name: string): Status {
    const status = this.verdict(name)?.status ?? "begun";
    if (this.store.get(`answer ${name}`) === null) return "todo";
    return status === "todo" ? "begun" : status;
  }

  remember = (name: string, verdict: Verdict) =>
    this.store.set(`verdict ${name}`, JSON.stringify(verdict));

  /** Whether the code has a verdict, but something else that it follows from has changed. */
  isOutdated = (name: string, digest: string) => (this.verdict(name)?.digest ?? digest) !== digest;

  private verdict(name: string): Verdict | undefined {
    const verdict: Verdict | null = JSON.parse(this.store.get(`verdict ${name}`) ?? "null");
    return verdict && verdict.code === this.store.get(`answer ${name}`) ? verdict : undefined;
  }

  hints = (name: string) => Number(this.store.get(`hints ${name}`));

  takeHint = (name: string) => this.store.set(`hints ${name}`, String(this.hints(name) + 1));

  meetStub = (exercise: Exercise) => this.store.set(`stub ${exercise.name}`, exercise.stubDigest);

  hasOldStub = (exercise: Exercise) =>
    this.status(exercise.name) !== "todo" &&
    this.store.get(`stub ${exercise.name}`) !== exercise.stubDigest;

  /** Take back the earlier versions that `zip` wrote. */
  unzipEarlier(data: Uint8Array): void {
    const files = unzipSync(data, {
      filter: (file) => BACKUP.test(file.name) && file.originalSize < 2 ** 20,
    });
    for (const [path, code] of Object.entries(files)) {
      this.keep(path.replace(BACKUP, "$1"), path.replace(BACKUP, "$2:$3:$4"), strFromU8(code));
    }
  }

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
