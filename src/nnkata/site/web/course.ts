// What Python tells the page: contents.py makes a Course, and reports.py a Report.

export interface Course {
  title: string;
  chapters: Chapter[];
  secondsForACall: number;
  stopped: Report;
  crashed: Report;
}

export interface Chapter {
  name: string;
  introduction: string;
  exercises: Exercise[];
}

export interface Exercise {
  name: string;
  isOptional: boolean;
  summary: string;
  lesson: Block[];
  stub: string;
  stubDigest: string;
  hints: string[];
  solution: string;
  afterAPass: string;
}

export interface Block {
  kind: "prose" | "fixed" | "bullets" | "steps";
  items: string[];
  start: number;
}

export interface Report {
  status: "passed" | "lent" | "failed" | "todo" | "error";
  headline: string;
  sentence: string;
  evidence: string;
  fullEvidence: string; // where that had to leave something out
  notes: string[];
  claim: string;
  marks: Mark[];
  blockedBy: string | null;
  mayBeLocated: boolean;
  ranAway: boolean;
}

export interface Mark {
  line: number;
  pieces: [before: string, marked: string, after: string];
}

export type Answers = Record<string, string>;

export const exercisesOf = (course: Course) => course.chapters.flatMap((each) => each.exercises);
