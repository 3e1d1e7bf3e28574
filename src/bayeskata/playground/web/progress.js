// On the home page: a student's progress on the course map, and where to resume.
import { byId, lang, make, root, say } from "./shared/page.js";
import { COURSE, progressBar, standing, toResume } from "./shared/standing.js";
import { Work } from "./shared/work.js";

const STYLE = `
.md-typeset #resume { margin-bottom: .4em; }
.map .progress { display: block; font-weight: 600; }
.map progress[hidden] { display: none; }
.map progress { width: 4em; accent-color: #1f9d46; vertical-align: middle; }
.md-typeset .map [data-progress=solved] .stop { color: #fff; background: #1a7f37; }
.md-typeset .map [aria-current] .stop { outline: 3px solid var(--md-accent-fg-color); outline-offset: 2px; }`;

const work = new Work();
const rows = [...document.querySelectorAll(".map [data-kata]")];
const door = byId("resume");
const invitation = { href: door.href, textContent: door.textContent };
const address = (kata) => `${root}${lang}/workbench.html#${kata.name}`;
let course;

async function draw() {
  const begun = rows.some((row) => work.file(row.dataset.kata));
  // A reader who has begun nothing fetches nothing.
  if (begun) course ??= await fetch(root + COURSE, { cache: "no-cache" }).then((response) => response.json());
  if (!course) return;
  const next = begun && toResume(work, course.katas);
  for (const row of rows) drawRow(row, course.katas.find((kata) => kata.name === row.dataset.kata), next);
  Object.assign(door, next ? { href: address(next), textContent: say("resume", next) } : invitation);
}

function drawRow(row, kata, next) {
  if (!kata) return;
  const progress = standing(work, kata);
  const shown = progress.state === "new" ? [] : [progressBar(progress), " "];
  if (kata === next) shown.push(make("a", { href: address(kata) }, say("resumeHere")));
  row.querySelector(".progress")?.remove();
  row.querySelector("small").append(make("span", { class: "progress" }, ...shown));
  row.dataset.progress = progress.state;
  if (kata === next) row.setAttribute("aria-current", "step");
  else row.removeAttribute("aria-current");
}

const redraw = () => draw().catch(() => {}); // with no connection and no copy, the map stays plain
document.head.append(make("style", {}, STYLE));
work.listen(redraw);
redraw();
