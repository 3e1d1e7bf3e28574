// Without this script a lesson is whole: every turn of its worked examples is on show.
(() => {
  const words = document.documentElement.lang === "fr"
    ? { back: "Précédent", next: "Suivant", all: "Tout afficher", one: "Pas à pas" }
    : { back: "Previous", next: "Next", all: "Show all", one: "Step by step" };

  const make = (tag, className, textContent = "") =>
    Object.assign(document.createElement(tag), { className, textContent });

  // Move each turn, from `heading` to the next ordinary heading, into a section of its own.
  function gather(heading) {
    const box = make("div", "stepper");
    heading.before(box);
    for (let node; (node = box.nextElementSibling) && !node.matches("h1, h2, h3:not(.turn)"); ) {
      if (node.matches(".turn")) {
        node.tabIndex = -1;
        node.style.counterSet = `turn ${box.children.length + 1}`;
        box.append(document.createElement("section"));
      }
      box.lastChild.append(node);
    }
    return box;
  }

  function stepper(box) {
    const turns = [...box.children];
    const [back, next, all] = ["back", "next", "all"].map((name) => make("button", name, words[name]));
    const place = make("span", "place");
    const controls = make("div", "controls");
    controls.append(back, place, next, all);
    box.append(controls);
    let current = 0;
    let whole = false;

    function draw() {
      turns.forEach((turn, n) => turn.classList.toggle("later", !whole && n !== current));
      back.hidden = next.hidden = place.hidden = whole;
      back.disabled = current === 0;
      next.disabled = current === turns.length - 1;
      place.textContent = `${current + 1} / ${turns.length}`;
      all.textContent = whole ? words.one : words.all;
    }

    function go(turn) {
      current = turn;
      draw();
      const heading = turns[current].firstChild;
      heading.focus({ preventScroll: true });
      if (heading.getBoundingClientRect().top < 60) box.scrollIntoView();
    }

    back.onclick = () => go(current - 1);
    next.onclick = () => go(current + 1);
    all.onclick = () => {
      whole = !whole;
      go(current);
    };
    draw();
    return {
      get state() {
        return whole ? "all" : current;
      },
      set state(state) {
        whole = state === "all";
        current = turns[state] ? Number(state) : current;
        draw();
      },
      open(target) {
        const turn = turns.findIndex((section) => section.contains(target));
        if (turn >= 0) go(turn);
      },
    };
  }

  const steppers = [];
  for (const heading of document.querySelectorAll(".turn")) {
    if (!heading.closest(".stepper")) steppers.push(stepper(gather(heading)));
  }

  // The reader's place. It goes by the rank of a heading, which is the same in both languages.
  const lesson = document.querySelector("article.md-typeset, main > .md-typeset");
  const own = (selector) =>
    [...lesson.querySelectorAll(selector)].filter((node) => !node.parentNode.closest(".exercise, details, figure"));
  const [headings, folds] = [own("h1, h2, h3"), own("details")];
  const isSlides = () => lesson.matches(".slides");
  const eye = () => innerHeight / 3;
  const top = (node) => node.getBoundingClientRect().top;
  const shown = (node) => node.getClientRects().length;

  function extent(rank) {
    const next = headings.slice(rank + 1).find(shown);
    return (next ? top(next) : lesson.getBoundingClientRect().bottom) - top(headings[rank]) || 1;
  }

  // As in at_12_0.35_3-all_0-2: the heading, how far into its section, the turns, the open folds.
  function place() {
    const rank = scrollY ? headings.map((each) => shown(each) && top(each) < eye()).lastIndexOf(true) : -1;
    const share = rank < 0 ? 0 : (eye() - top(headings[rank])) / extent(rank);
    const open = folds.flatMap((fold, n) => (fold.open ? [n] : []));
    return ["at", rank, share.toFixed(4), steppers.map((each) => each.state).join("-"), open.join("-")].join("_");
  }

  function returnTo(written) {
    if (isSlides()) return;
    const [, rank, share, turns = "", open = ""] = written.split("_");
    turns.split("-").forEach((state, n) => steppers[n] && (steppers[n].state = state));
    folds.forEach((fold, n) => (fold.open = open.split("-").includes(`${n}`)));
    scrollTo(0, headings[rank] ? scrollY + top(headings[rank]) + share * extent(Number(rank)) - eye() : 0);
  }

  function follow(hash) {
    const target = document.getElementById(decodeURIComponent(hash.slice(1)));
    if (!target || isSlides()) return;
    steppers.forEach((each) => each.open(target));
    target.scrollIntoView();
  }

  const carried = /^#(at_-?\d.*)/.exec(location.hash)?.[1];
  if (carried) history.replaceState({ place: carried }, "", location.href.split("#")[0]);
  // The browser would restore a scroll in pixels, taken when other turns were on show.
  history.scrollRestoration = "manual";

  // Fonts and exercises move the page as they arrive: hold the place until then, or until a touch.
  let held = true;
  const arrival = history.state?.place;
  const settle = () => held && (arrival ? returnTo(arrival) : follow(location.hash));
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => (held = false), { passive: true });
  settle();
  addEventListener("DOMContentLoaded", settle);
  addEventListener("load", async () => {
    await document.fonts.ready;
    settle();
    held = false;
  });

  let pending;
  function keep() {
    clearTimeout(pending);
    if (!held && !isSlides()) history.replaceState({ ...history.state, place: place() }, "");
  }
  function keepSoon() {
    clearTimeout(pending);
    pending = setTimeout(keep, 200);
  }
  addEventListener("scroll", keepSoon);
  addEventListener("beforeunload", keep);
  addEventListener("click", ({ target }) => {
    keep();
    const link = target.closest?.("a[href]");
    if (link?.matches(".switch")) link.hash = place();
    // A link to where the address already points, such as a hit searched twice, changes nothing.
    else if (link?.hash && link.href === location.href) setTimeout(follow, 0, link.hash);
  });
  addEventListener("popstate", ({ state }) => (state?.place ? returnTo(state.place) : follow(location.hash)));

  // What scrolls sideways must be within reach of the keyboard.
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  document.fonts.ready.then(() => {
    for (const box of document.querySelectorAll(".scroll, pre > code")) watcher.observe(box);
  });
})();
