// The workbench: one page for all the katas, so that Python starts once. Its address ends in
// #kata or #kata/step.
import { same } from "./shared/copy.js";
import { byId, lang, onActions, root } from "./shared/page.js";
import { Runtime } from "./shared/runtime.js";
import { COURSE, standing, toResume } from "./shared/standing.js";
import { followTheme } from "./shared/theme.js";
import { Updates } from "./shared/updates.js";
import { Work } from "./shared/work.js";
import { Desk } from "./workbench/desk.js";
import { Lesson } from "./workbench/lesson.js";
import { MyWork } from "./workbench/my-work.js";
import { Testing } from "./workbench/testing.js";
import { fitViewport } from "./workbench/viewport.js";

const hasMouse = !matchMedia("(pointer: coarse)").matches; // focus would raise a phone's keyboard

const work = new Work();
const lesson = new Lesson();
const updates = new Updates(filesInUse, courseArrived);
const runtime = new Runtime(updates);
const testing = new Testing(runtime, work, draw);
let desk, myWork;

function filesInUse() {
  return [`${lang}/workbench.html`, "playground/workbench.js", COURSE, `${lang}/${desk.kata.page}`];
}

async function courseArrived() {
  const { katas } = await updates.copy.json(COURSE);
  if (!same(katas, desk.katas)) {
    desk.katas = katas;
    listKatas();
    draw();
  }
  if (!testing.running) rehearse();
}

function listKatas() {
  byId("kata").replaceChildren(...desk.katas.map(({ title, name }) => new Option(title, name, false, name === desk.kata?.name)));
}

function draw() {
  desk.refresh();
  myWork.draw();
}

// While the student reads or types, Python starts and loads what the kata's tests need.
function rehearse() {
  runtime.doIfStored("rehearse", { kata: desk.kata.name });
}

function followAddress() {
  const [name, step] = location.hash.slice(1).split("/");
  const kata = desk.katas.find((each) => encodeURI(each.name) === name) ?? toResume(work, desk.katas) ?? desk.katas[0];
  history.replaceState(null, "", `#${kata.name}`); // from here on, the stored place has the step
  document.title = kata.title;
  byId("kata").value = kata.name;
  for (const link of document.querySelectorAll(".switch")) link.hash = kata.name;
  if (!testing.running) byId("status").textContent = "";
  lesson.page = kata.page;
  desk.open(kata);
  if (step) desk.choose(decodeURI(step));
  if (hasMouse && document.activeElement !== byId("kata")) desk.editor.focus();
  rehearse();
}

function choose(step) {
  desk.choose(step);
  if (hasMouse) desk.editor.focus();
}

// The tests at hand run at once. Meanwhile the site is asked for newer ones, which then run too.
async function run() {
  const { kata } = desk;
  const updated = updates.fetch().then(() => true, () => false);
  const onVerdict = () => desk.kata.name === kata.name && desk.showFailure();
  lesson.show(false);
  const signal = await testing.run([kata], { search: desk.step.name, onVerdict });
  rehearse(); // in case the worker was lost
  if (!(await updated) || signal.aborted || desk.kata.name !== kata.name) return;
  if (work.results(kata.name)?.tests !== desk.kata.tests) testing.run([desk.kata], { search: desk.step.name, onVerdict });
}

function testAll() {
  const untested = desk.katas.filter((kata) => standing(work, kata).state === "untested");
  if (untested.length) testing.run(untested, {});
}

async function replaced(names) {
  testing.forget();
  if (names.includes(desk.kata.name)) desk.open(desk.kata);
  draw();
  const katas = desk.katas.filter(({ name }) => names.includes(name) && work.file(name));
  if (katas.length && (await updates.copy.kept())) testing.run(katas, {});
}

// Nothing may bring the code back: neither a run under way, nor an Undo.
function erased() {
  testing.forget();
  myWork.tell();
  desk.open(desk.kata);
  draw();
}

function listen() {
  onActions({
    run,
    stop: () => [testing, updates].forEach((each) => each.stop()),
    testAll,
    step: ({ step }) => choose(step),
    nextStep: ({ name }) => choose(name),
    nextKata: ({ kata }) => (location.hash = kata),
    line: ({ line }) => desk.goToLine(Number(line)),
    hint: () => desk.hint(),
    read: () => lesson.show(!lesson.shown),
    command: ({ name }) => desk.editor.command(name),
    type: ({ symbol }) => desk.editor.type(symbol),
  });
  byId("kata").onchange = ({ target }) => (location.hash = target.value);
  byId("statement").onclick = (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    lesson.show(true, link.href);
  };
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["Enter", "s"].includes(event.key)) return;
    event.preventDefault();
    run();
  });
  addEventListener("hashchange", followAddress);
  addEventListener("beforeunload", (event) => work.atRisk && event.preventDefault());
  work.listen(draw, erased);
}

function start({ katas }) {
  byId("app").hidden = false;
  fitViewport();
  desk = new Desk(katas, work, testing);
  myWork = new MyWork(work, desk, { replaced, erased });
  listKatas();
  listen();
  followAddress();
  updates.survey();
}

followTheme();
fetch(root + COURSE, { cache: "no-cache" })
  .then((response) => response.json())
  .then(start, () => (byId("unloaded").hidden = false));
