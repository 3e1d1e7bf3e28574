// The calculator: the form goes to Python, and into the page's address, which asks it again.
import { Form } from "./calculator/form.js";
import { LARGEST_FILE, base64, read, write } from "./calculator/link.js";
import { byId, lang, onActions, say, size } from "./shared/page.js";
import { Runtime, explain } from "./shared/runtime.js";
import { followTheme } from "./shared/theme.js";
import { Updates } from "./shared/updates.js";

const updates = new Updates(() => [`${lang}/calculator.html`, "playground/calculator.js"], () => {});
const runtime = new Runtime(updates);
const form = new Form();
let cancel = new AbortController();

function show(status, running = false) {
  byId("status").textContent = status;
  byId("app").classList.toggle("running", running);
  byId("stop").hidden = !running;
}

function keepLink() {
  const { hash, whole } = write(form.question);
  history.replaceState(null, "", hash);
  for (const link of document.querySelectorAll(".switch")) link.hash = hash;
  return whole;
}

// An answer is shown only beside the question that it answers.
function withdraw(status = "") {
  cancel.abort();
  byId("result").replaceChildren();
  show(status);
}

async function calculate() {
  withdraw();
  const { signal } = (cancel = new AbortController());
  const { file, ...fields } = form.question;
  const request = { lang, ...fields, file: file && { name: file.name, content: base64(file.bytes) } };
  const onNews = ({ html, variables }) => {
    if (variables) byId("variables").innerHTML = variables;
    byId("result").innerHTML = html; // Python's, in which a student's text is escaped
  };
  keepLink();
  show(say("starting"), true);
  try {
    await runtime.do("calculate", request, { signal, onNews, onStart: () => show(say("calculating"), true) });
    show("");
    if (!fields.question && !fields.table) return; // a file was opened, and its question is to come
    byId("result").focus({ preventScroll: true });
    byId("result").scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (!signal.aborted) show(error.fault === "unjudged" ? say("tooLong") : explain(error));
  }
}

async function calculateIfStored() {
  if (await updates.copy.kept()) calculate();
}

function followAddress() {
  withdraw();
  if (!location.hash) return runtime.doIfStored("calculate", { lang, ...form.question }); // to warm up
  try {
    form.question = read(location.hash);
  } catch {
    return show(say("badLink"));
  }
  keepLink();
  calculateIfStored();
}

async function openFile([file]) {
  form.file = undefined;
  if (file?.size > LARGEST_FILE) return show(say("tooLarge", { file: file.name, size: size(LARGEST_FILE) }));
  form.file = file && { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  byId("file").value = ""; // so that the same file can be chosen again, once it is mended
  calculateIfStored();
}

async function share() {
  const whole = keepLink();
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  byId("status").textContent = [say(copied ? "copied" : "copyByHand"), whole ? "" : say("fileLeftOut")].join(" ");
}

function stop() {
  withdraw(say("stopped"));
  updates.stop();
}

onActions({ share, stop });
byId("file").onchange = ({ target }) => openFile(target.files);
byId("form").oninput = () => withdraw();
byId("form").onsubmit = (event) => {
  event.preventDefault();
  calculate();
};
addEventListener("hashchange", followAddress);
followTheme();
byId("app").hidden = false;
followAddress();
updates.survey();
