// Getting verdicts, and keeping those that are remembered up to date.

import type { Answers, Course, Report } from "./course";
import { Hung, type Python, Unavailable } from "./python";
import type { Work } from "./work";

export class Judge {
  private newest = new Map<string, unknown>();

  constructor(
    private course: Course,
    private work: Work,
    private python: Python,
    private onVerdict: () => void,
  ) {}

  /** `show` gets the verdict at once, and again when a place has been sought. */
  async check(name: string, show: (report: Report) => void): Promise<void> {
    const answers = this.work.answers();
    this.newest.set(name, show);
    await this.python.inTurn(async () => {
      if (this.newest.get(name) !== show) return; // it has been asked for again since
      const report = await this.verdict(name, answers, (await this.digests(answers))[name]);
      show(report);
      if (report.mayBeLocated) {
        show(await this.python.ask("locate", {}).catch(() => ({ ...report, mayBeLocated: false })));
      }
      if (report.ranAway) this.python.restart(); // which gives back all the memory that it took
    });
    this.catchUp();
  }

  /** Check again whatever a change to a prerequisite, or to the site, has put in doubt. */
  async catchUp(): Promise<void> {
    const checkOne = async () => {
      const answers = this.work.answers();
      const digests = Object.entries(await this.digests(answers));
      const [name, digest] = digests.find((each) => this.work.isOutdated(...each)) ?? [];
      return name && this.verdict(name, answers, digest);
    };
    while (await this.python.inTurn(checkOne).catch(() => false));
  }

  private async verdict(name: string, answers: Answers, digest?: string): Promise<Report> {
    const report = await this.python.ask("check", { name, answers }).catch((error) => {
      if (error instanceof Unavailable) throw error;
      console.warn(error);
      return error instanceof Hung ? this.course.stopped : this.course.crashed;
    });
    const code = answers[name];
    if (digest && code !== undefined) {
      this.work.remember(name, { status: report.status, code, digest });
      this.onVerdict();
    }
    return report;
  }

  private async digests(answers: Answers): Promise<Record<string, string>> {
    const digests = Object.entries(await this.python.ask("digests", { answers }));
    return Object.fromEntries(digests.map(([name, each]) => [name, each + this.python.folder]));
  }
}
