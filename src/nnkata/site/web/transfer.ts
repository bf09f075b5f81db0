// Taking work out of the browser as a zip, and bringing it back.

import { type Course, exercisesOf } from "./course";
import { element, tell } from "./dom";
import type { Python } from "./python";
import type { Work } from "./work";

const LARGEST = 20; // MB

export function download(course: Course, work: Work): void {
  const href = URL.createObjectURL(work.zip());
  element("a", { href, download: `${course.title}-work.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function upload(file: File, course: Course, work: Work, python: Python) {
  if (file.size > LARGEST * 2 ** 20) return tell(`${file.name} is larger than ${LARGEST} MB.`);
  tell(`Reading ${file.name}…`);
  try {
    const data = await file.arrayBuffer();
    const path = `/tmp/${file.name}`;
    const { answers, notices } = await python.inTurn(() => python.ask("read", { path }, data));
    const loaded = exercisesOf(course).filter((each) => Object.hasOwn(answers, each.name));
    for (const exercise of loaded) {
      const code = answers[exercise.name] as string;
      work.save(exercise, code);
      work.remember(exercise.name, { status: "begun", code, digest: "to be checked" });
    }
    try {
      work.unzipEarlier(new Uint8Array(data));
    } catch {
      // It is no zip, or a damaged one, which the notices say.
    }
    const names = loaded.map((each) => each.name);
    const news = names.length
      ? `Loaded ${names.length > 5 ? `${names.length} answers` : names.join(", ")}. ` +
        "Anything that was replaced is kept under Earlier versions."
      : `${file.name} holds no answer to this course.`;
    const more = notices.length > 5 ? [`There are ${notices.length - 5} more of those.`] : [];
    tell(news, ...notices.slice(0, 5), ...more);
  } catch (error) {
    tell(`${file.name} could not be read, and nothing was changed. ${error}`);
  }
}
