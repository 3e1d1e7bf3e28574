// What a student has done. Each kata has, under its name:
//   file     {source, stub}, where `stub` names the edition that it began from; none if not begun
//   results  {source, tests, views: {language: {progress, steps}}}: see inside/report.py
//   hints    {counts: [[step, how many are uncovered], ...]}
//   place    {step, cursor, time}
import { Records } from "./records.js";
import { upgraded } from "./upgrade.js";

const VERSIONS_KEPT = 10;

export class Work extends Records {
  // Whether closing the page would lose code.
  get atRisk() {
    return this.unstored.some((name) => /^(file|versions)/.test(name));
  }

  file(kata) {
    return this.read(`file ${kata}`);
  }

  place(kata) {
    return this.read(`place ${kata}`);
  }

  results(kata) {
    return upgraded(this.read(`results ${kata}`));
  }

  get versions() {
    return this.read("versions")?.versions ?? [];
  }

  // Put these files in place. Returns the version that undoes it, if anything changed.
  replace(files, cause) {
    const changed = Object.keys(files).filter((kata) => files[kata]?.source !== this.file(kata)?.source);
    if (!changed.length) return null;
    const version = { cause, time: Date.now(), files: Object.fromEntries(changed.map((kata) => [kata, this.file(kata)])) };
    // What is stored is overwritten only once its copy is stored too.
    const safe = this.write("versions", { versions: [version, ...this.versions].slice(0, VERSIONS_KEPT) });
    for (const kata of changed) {
      this.write(`results ${kata}`, null);
      this.write(`place ${kata}`, null);
      this.write(`file ${kata}`, files[kata], safe);
    }
    return version;
  }
}
