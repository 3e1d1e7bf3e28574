// Which hints are uncovered. A step's list starts with `leads` hints on the current failure, which
// are asked for anew at each failure. Its own hints follow, and stay uncovered.
export class Hints {
  #work;
  #record;
  #leads = new Map(); // how many, by what they say

  constructor(work, kata) {
    this.#work = work;
    this.#record = `hints ${kata}`;
  }

  // A boolean for each of the step's hints.
  uncovered(step) {
    const [leads, own] = [this.#leads.get(failure(step)) ?? 0, this.#own().get(step.name) ?? 0];
    return step.hints.map((_, n) => (n < step.leads ? n < leads : n - step.leads < own));
  }

  // Returns the rank of the hint.
  uncoverNext(step) {
    const next = this.uncovered(step).indexOf(false);
    if (next < step.leads) this.#leads.set(failure(step), next + 1);
    else this.#work.write(this.#record, { counts: [...this.#own().set(step.name, next - step.leads + 1)] });
    return next;
  }

  #own() {
    return new Map(this.#work.read(this.#record)?.counts);
  }
}

const failure = (step) => step.hints.slice(0, step.leads).join();
