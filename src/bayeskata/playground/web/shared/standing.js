// Where a student stands in the course. A verdict counts only for the code and the tests that it
// was given on.
import { lang, make, say } from "./page.js";

export const COURSE = `playground/course-${lang}.json`;

export function isCurrent(results, work, kata) {
  return Boolean(results) && results.source === work.file(kata.name)?.source && results.tests === kata.tests;
}

// `state` is new, untested, begun or solved.
export function standing(work, kata) {
  if (!work.file(kata.name)) return { ...kata.progress, state: "new" };
  const results = work.results(kata.name);
  if (!isCurrent(results, work, kata)) return { ...kata.progress, state: "untested", words: say("untested") };
  const { progress } = results.views[lang];
  return { ...progress, state: progress.solved ? "solved" : "begun" };
}

export function progressBar({ done, total, words, solved, unrun }) {
  const bar = make("progress", { value: done, max: total, "aria-hidden": true });
  bar.hidden = Boolean(unrun); // nothing was counted
  return make("span", { class: "standing" }, bar, " ", solved ? `${words} ✓` : words);
}

// The kata last worked on; once that is solved, the next that is not.
export function toResume(work, katas, last = lastWorkedOn(work, katas)) {
  const onward = [...katas.slice(Math.max(katas.indexOf(last), 0)), ...katas];
  return onward.find((kata) => standing(work, kata).state !== "solved");
}

function lastWorkedOn(work, katas) {
  const time = (kata) => work.place(kata.name)?.time ?? 0;
  return katas.filter((kata) => work.file(kata.name)).sort((one, other) => time(other) - time(one))[0];
}
