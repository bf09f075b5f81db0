// Asking bridge.py, one request at a time. A worker that hangs or crashes is replaced.

import type { Answers, Report } from "./course";
import type { Reply } from "./worker";

interface Requests {
  check: [{ name: string; answers: Answers }, Report];
  locate: [object, Report];
  digests: [{ answers: Answers }, Record<string, string>];
  read: [{ path: string }, { answers: Answers; notices: string[] }];
}

export type State = "loading" | "ready" | "unavailable";

export class Hung extends Error {}
export class Unavailable extends Error {}

const GRACE = 2; // seconds, so that Python's own timer comes first: it knows the line
const TO_LOAD = 600; // seconds, for a slow connection

export class Python {
  private worker: Promise<Worker> | undefined;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly folder: string,
    private secondsForACall: number,
    private onState: (state: State) => void,
  ) {}

  /** Run `task` once those before it have ended. */
  inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(task);
    this.turn = result.catch(() => {});
    return result;
  }

  async ask<Method extends keyof Requests>(
    method: Method,
    parameters: Requests[Method][0],
    file?: ArrayBuffer,
  ): Promise<Requests[Method][1]> {
    const worker = await this.start();
    worker.postMessage({ method, parameters, file });
    try {
      return (await nextReply(worker, this.secondsForACall + GRACE)) as Requests[Method][1];
    } catch (error) {
      this.restart();
      throw error;
    }
  }

  restart(): void {
    this.worker?.then((worker) => worker.terminate());
    this.worker = undefined;
    this.start().catch(() => {}); // the next request tries again, and says why it cannot
  }

  private start(): Promise<Worker> {
    this.worker ??= this.launch().catch((error) => {
      this.worker = undefined;
      this.onState("unavailable");
      throw new Unavailable(error.message);
    });
    return this.worker;
  }

  private async launch(): Promise<Worker> {
    this.onState("loading");
    const url = new URL("worker.js", import.meta.url);
    const worker = new Worker(url, { type: "module", name: this.folder });
    await nextReply(worker, TO_LOAD).catch((error) => {
      worker.terminate();
      throw error;
    });
    this.onState("ready");
    return worker;
  }
}

/** Seconds are counted, and not read off a clock, which runs on while a laptop sleeps. */
function nextReply(worker: Worker, patience: number): Promise<unknown> {
  let timer = 0;
  return new Promise((resolve, reject) => {
    let silent = 0;
    timer = setInterval(() => {
      silent += 0.25;
      if (silent > patience) reject(new Hung());
    }, 250);
    worker.onerror = (event) => reject(new Error(event.message ?? "its script was not found"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data === "beat") silent = 0;
      else if (data === "ready") resolve(data);
      else "error" in data ? reject(new Error(data.error)) : resolve(data.result);
    };
  }).finally(() => clearInterval(timer));
}
