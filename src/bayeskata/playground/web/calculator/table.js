// The Bayes table: a row per hypothesis, with its name, its prior, and a likelihood per observation.
import { byId, make, onActions, say } from "../shared/page.js";

export class Table {
  #element = byId("table");
  #choice = byId("form").elements.hypothesis;

  constructor() {
    this.rows = undefined;
    this.#element.oninput = () => this.#listHypotheses();
    onActions({
      addRow: () => (this.rows = [...this.rows, this.rows[0].map(() => "")]),
      addColumn: () => (this.rows = this.rows.map((row) => [...row, ""])),
    });
  }

  get rows() {
    return [...this.#element.tBodies[0].rows].map((row) => [...row.querySelectorAll("input")].map((input) => input.value));
  }

  set rows(rows = JSON.parse(this.#element.dataset.first)) {
    const observations = rows[0].slice(2).map((_, n) => say("likelihood", { number: n + 1 }));
    const columns = [say("name"), say("prior"), ...observations];
    const cell = (value, column, row) => {
      const label = say("cell", { column: columns[column], row: row + 1 });
      return make("td", {}, make("input", { value, "aria-label": label, autocapitalize: "off", spellcheck: false }));
    };
    this.#element.replaceChildren(
      make("thead", {}, make("tr", {}, ...columns.map((column) => make("th", {}, column)))),
      make("tbody", {}, ...rows.map((values, row) => make("tr", {}, ...values.map((value, n) => cell(value, n, row))))),
    );
    this.#listHypotheses();
  }

  #listHypotheses() {
    const chosen = Math.max(this.#choice.selectedIndex, 0);
    const names = this.rows.map(([name]) => name.trim()).filter(Boolean);
    this.#choice.replaceChildren(...names.map((name, n) => new Option(name, name, false, n === chosen)));
  }
}
