// The lesson, in a frame beside the code. Both keep their place, and Python keeps running.
import { byId, make } from "../shared/page.js";

const FRAMED = ".md-header, .md-footer, .md-skip { display: none } .md-typeset :target { --md-scroll-margin: .5rem }";

export class Lesson {
  #page;
  #frames = new Map(); // by address: the lesson, and the pages that a statement links to

  get shown() {
    return byId("app").classList.contains("reading");
  }

  set page(page) {
    if (page === this.#page) return;
    this.#page = page;
    this.#frames.clear();
    byId("lesson").replaceChildren();
    this.show(this.shown);
  }

  // A page is fetched when it is first shown.
  show(shown, address = this.#page) {
    byId("app").classList.toggle("reading", shown);
    byId("read").setAttribute("aria-pressed", shown);
    if (shown && !this.#frames.has(address)) {
      const frame = make("iframe", { src: address, title: byId("read").textContent });
      frame.onload = () => this.#adopt(frame.contentDocument);
      this.#frames.set(address, frame);
      byId("lesson").append(frame);
    }
    for (const [each, frame] of this.#frames) frame.classList.toggle("shown", shown && each === address);
  }

  #adopt(page) {
    page?.head.append(make("style", {}, FRAMED));
    page?.addEventListener("click", (event) => {
      const link = event.target.closest("a[href]");
      if (link && link.origin !== location.origin) link.target = "_blank"; // it may refuse a frame
      if (!link?.pathname?.endsWith("/workbench.html")) return;
      event.preventDefault();
      this.show(false);
      location.hash = link.hash;
    });
  }
}
