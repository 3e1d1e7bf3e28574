// The form as data, both ways: see `Form` in inside/calculate.py.
import { byId, say } from "../shared/page.js";
import { Table } from "./table.js";

const MORE = ["likelihood", "most_probable", "solve"];

export class Form {
  #form = byId("form");
  #table = new Table();
  #file;

  constructor() {
    this.#form.addEventListener("change", ({ target }) => {
      if (target.name === "source" || target.name === "network") this.#begin();
    });
    this.#form.elements.source.value = "network";
    this.#begin();
  }

  // Only what is in sight.
  get question() {
    const inputs = [...this.#form.elements].filter((input) => !input.closest("[data-sources][hidden]"));
    const typed = [...new FormData(this.#form)].filter(([name]) => inputs.some((input) => input.name === name));
    const fields = Object.fromEntries(typed.map(([name, value]) => [name, value.trim()]));
    if (fields.source === "table") fields.table = this.#table.rows;
    if (fields.source === "file") fields.file = this.#file;
    return fields;
  }

  set question({ table, file, source = "network", network = "fatou", ...fields }) {
    const { elements } = this.#form;
    elements.source.value = source;
    elements.network.value = network;
    if (!elements.network.value) throw new RangeError(network);
    this.#table.rows = table;
    this.#begin();
    this.file = file;
    for (const input of this.#form.querySelectorAll("[type=text]")) input.value = fields[input.name] ?? "";
    elements.most_probable.checked = Boolean(fields.most_probable);
    if (fields.hypothesis) elements.hypothesis.value = fields.hypothesis;
    byId("more").open = MORE.some((name) => fields[name]);
  }

  set file(file) {
    this.#file = file;
    byId("name").textContent = file ? say("inUse", file) : "";
  }

  // A built-in network comes with its variables and a first question.
  #begin() {
    const { source, network, question, given } = this.#form.elements;
    for (const part of this.#form.querySelectorAll("[data-sources]")) {
      part.hidden = !part.dataset.sources.split(" ").includes(source.value);
    }
    const example = source.value === "network" ? network.selectedOptions[0].dataset : {};
    byId("variables").innerHTML = example.variables ?? "";
    question.value = example.question ?? "";
    given.value = example.given ?? "";
  }
}
