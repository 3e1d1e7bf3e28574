// A kata's steps with their verdicts, and the chosen step's statement, result and hints.
// The HTML here is Python's, in which a student's text is escaped.
import { button, byId, lang, make, say } from "../shared/page.js";
import { isCurrent } from "../shared/standing.js";
import { holdPlace } from "./reading.js";

const MARKS = { passed: "✓", todo: "·", elsewhere: "·", unrun: "·" };

// A step is "unrun" when the file does not load: no fault of its own, but a failure to show.
export const fails = (step) => step.status === "unrun" || !(step.status in MARKS);

// Each step with its latest verdict: from the run under way, or else from the last whole one.
export function stepsOf(kata, work, partial) {
  const runs = [partial?.kata === kata.name && partial.results, work.results(kata.name)];
  return kata.steps.map((step) => {
    const run = runs.find((results) => results && results.views[lang].steps[step.name]);
    if (!run) return step;
    const verdict = run.views[lang].steps[step.name];
    return { ...step, ...verdict, source: run.source ?? kata.source, stale: !isCurrent(run, work, kata) };
  });
}

export function drawList(steps, chosen) {
  const list = byId("steps");
  const names = steps.map((step) => step.name).join();
  // The buttons outlast a verdict, so that neither a click nor the focus is lost.
  if (list.dataset.names !== names) {
    list.dataset.names = names;
    list.replaceChildren(...steps.map(({ name }) => make("button", { "data-action": "step", "data-step": name })));
  }
  steps.forEach((step, n) => {
    const chip = list.children[n];
    const becomesChosen = step === chosen && chip.getAttribute("aria-current") !== "true";
    Object.assign(chip.dataset, { status: step.status, mark: MARKS[step.status] ?? "✗" });
    chip.classList.toggle("stale", Boolean(step.stale));
    chip.setAttribute("aria-current", step === chosen);
    chip.setAttribute("aria-label", `${step.name}, ${step.label}`);
    if (chip.textContent !== step.name) chip.textContent = step.name;
    if (becomesChosen) chip.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

let drawn; // the step as it was last drawn

// `uncovered` has a boolean for each hint. `onward` is a button to what comes next, for a step that passes.
export function drawStep(step, uncovered, onward) {
  // The search for faulty lines adds to a verdict that the student is already reading.
  const putBack = drawn?.name === step.name && drawn.source === step.source && holdPlace();
  drawn = step;
  Object.assign(byId("app").dataset, { verdict: step.status });
  byId("app").classList.toggle("stale", Boolean(step.stale));
  if (fill("statement", step.statement)) byId("statement").scrollTop = 0;
  const verdict = step.source === undefined ? "" : say("verdict", step);
  if (byId("verdict").textContent !== verdict) byId("verdict").textContent = verdict; // it is read aloud
  byId("changed").hidden = !step.stale;
  if (fill("diagnosis", step.html)) {
    if (!putBack) byId("result").scrollTop = 0;
    const rows = [...byId("diagnosis").querySelectorAll(".call:not(.values) tr")];
    for (const row of rows.slice(0, step.inputs)) row.classList.add("input");
    for (const printed of byId("diagnosis").querySelectorAll("details")) printed.open = true;
  }
  fill("hints", step.status === "passed" ? "" : step.hints.join(""));
  [...byId("hints").children].forEach((hint, n) => (hint.hidden = !uncovered[n]));
  const actions = [
    ...step.lines.map((line) => button("line", { line }, { "data-line": line })),
    step.status === "passed" ? onward : uncovered.includes(false) && button("hint"),
  ];
  fill("actions", actions.map((action) => action?.outerHTML || "").join(""));
  if (putBack) putBack();
}

// What has not changed is left alone, with its scrolling, its folds and its focus.
const written = new Map();
function fill(id, html) {
  if (written.get(id) === html) return false;
  written.set(id, html);
  byId(id).innerHTML = html;
  return true;
}
