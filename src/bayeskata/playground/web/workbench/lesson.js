// The lesson, in a frame beside the code. Both keep their place, and Python keeps running.
import { byId, make } from "../shared/page.js";

const FRAMED = ".md-header, .md-footer, .md-skip { display: none } .md-typeset :target { --md-scroll-margin: .5rem }";

export class Lesson {
  #kata;
  #frame;

  get shown() {
    return !byId("lesson").hidden;
  }

  set kata(kata) {
    if (kata.name !== this.#kata?.name) this.#frame = undefined;
    this.#kata = kata;
    this.show(this.shown);
  }

  // The page is fetched when it is first shown. `address` is another page to show there.
  show(shown, address) {
    byId("lesson").hidden = !shown;
    byId("app").classList.toggle("reading", shown);
    byId("read").setAttribute("aria-pressed", shown);
    if (!shown || (this.#frame && !address)) return;
    this.#frame = make("iframe", { src: address ?? this.#kata.page, title: byId("read").textContent });
    this.#frame.onload = ({ target }) => this.#adopt(target.contentDocument);
    byId("lesson").replaceChildren(this.#frame);
    if (address) this.#frame = undefined; // the lesson's button brings the lesson back
  }

  #adopt(page) {
    page?.head.append(make("style", {}, FRAMED));
    page?.addEventListener("click", (event) => {
      const link = event.target.closest("a[href]");
      if (link && link.origin !== location.origin) link.target = "_blank"; // it may refuse a frame
      if (link?.pathname !== location.pathname) return;
      event.preventDefault();
      this.show(false);
      location.hash = link.hash;
    });
  }
}
