// The open kata: its code in the editor, the chosen step, and the place to come back to.
import { byId, button, say } from "../shared/page.js";
import { progressBar, standing, toResume } from "../shared/standing.js";
import { Editor } from "./editor.js";
import { Hints } from "./hints.js";
import { drawList, drawStep, fails, stepsOf } from "./steps.js";
import { follow } from "./syntax.js";

export class Desk {
  katas;
  kata;
  chosen; // the name of a step
  #work;
  #testing;
  #hints;

  constructor(katas, work, testing) {
    this.katas = katas;
    this.#work = work;
    this.#testing = testing;
    this.editor = new Editor(byId("code"), {
      label: say("editor"),
      describedBy: "shortcuts",
      onEdit: () => this.#edited(),
      onMove: () => this.#moved(),
    });
  }

  get steps() {
    return stepsOf(this.kata, this.#work, this.#testing.partial);
  }

  get step() {
    const { steps } = this;
    return steps.find((step) => step.name === this.chosen) ?? steps[0];
  }

  get #source() {
    return this.#work.file(this.kata.name)?.source ?? this.kata.source;
  }

  // Where the student left it, or else at the first step that does not pass.
  open(kata) {
    this.kata = kata;
    this.#hints = new Hints(this.#work, kata.name);
    const place = this.#work.place(kata.name);
    this.chosen = place?.step ?? this.steps.find((step) => step.status !== "passed")?.name;
    this.editor.open(this.#source, place?.cursor);
    if (!place) this.#showFunction();
    this.draw();
  }

  // The records or the course have changed: this tab must not put back what it last saw.
  refresh() {
    this.kata = this.katas.find(({ name }) => name === this.kata.name) ?? this.kata;
    if (this.editor.source !== this.#source) this.editor.open(this.#source, this.editor.cursor);
    this.draw();
  }

  choose(name) {
    this.chosen = name;
    this.#showFunction();
    this.#keepPlace();
    this.draw();
  }

  // After a run, a failure comes into sight. The cursor stays where it is.
  showFailure() {
    if (!fails(this.step) || this.step.because) this.chosen = this.steps.find(fails)?.name ?? this.chosen;
    this.#keepPlace();
  }

  goToLine(line) {
    this.editor.goToLine(follow(line, this.step.source, this.editor.source) ?? line);
    this.#keepPlace();
  }

  hint() {
    const rank = this.#hints.uncoverNext(this.step);
    this.draw();
    byId("hints").children[rank].scrollIntoView({ block: "nearest" });
    if (!byId("code").contains(document.activeElement)) byId("hints").children[rank].focus();
  }

  draw() {
    const { kata, steps } = this;
    const step = steps.find(({ name }) => name === this.chosen) ?? steps[0];
    drawList(steps, step);
    drawStep(step, this.#hints.uncovered(step), this.#onward(steps));
    byId("standing").replaceChildren(progressBar(standing(this.#work, kata)));
    const { source } = this.editor;
    const faulty = steps.flatMap((each) => each.lines.map((line) => follow(line, each.source, source)));
    this.editor.mark([...new Set(faulty.filter(Boolean))]);

    const file = this.#work.file(kata.name);
    byId("unsaved").hidden = !this.#work.atRisk && (Boolean(file) || this.#work.writable);
    byId("saved").hidden = !file || this.#work.atRisk;
    byId("new-stub").hidden = !file || file.stub === kata.stub;
    if (!byId("new-stub").hidden) byId("new-stub").querySelector("pre").textContent = kata.source;
  }

  #onward(steps) {
    const left = steps.filter(({ status }) => !["passed", "elsewhere"].includes(status));
    if (standing(this.#work, this.kata).state === "solved") {
      const next = toResume(this.#work, this.katas, this.kata);
      return next && button("nextKata", next, { "data-kata": next.name, class: "primary" });
    }
    return left.length > 0 && button("nextStep", left[0], { "data-name": left[0].name, class: "primary" });
  }

  #showFunction() {
    const found = this.editor.functions.get(this.step.name);
    if (found) this.editor.goTo(found.start, found.from);
  }

  #edited() {
    const { source } = this.editor;
    const stub = this.#work.file(this.kata.name)?.stub ?? this.kata.stub;
    this.#work.write(`file ${this.kata.name}`, source === this.kata.source ? null : { source, stub });
  }

  // The statement follows the cursor, except that a failure stays in sight wherever it is mended.
  #moved() {
    const { cursor, functions } = this.editor;
    const inside = ({ name }) => functions.get(name)?.from <= cursor && cursor <= functions.get(name).to;
    if (!fails(this.step)) this.chosen = this.kata.steps.find(inside)?.name ?? this.chosen;
    this.#keepPlace();
    this.draw();
  }

  #keepPlace() {
    this.#work.write(`place ${this.kata.name}`, { step: this.chosen, cursor: this.editor.cursor, time: Date.now() });
  }
}
