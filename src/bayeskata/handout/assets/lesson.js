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

    function follow() {
      const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
      const turn = turns.findIndex((section) => section.contains(target));
      if (turn >= 0) {
        go(turn);
        target.scrollIntoView();
      }
    }

    back.onclick = () => go(current - 1);
    next.onclick = () => go(current + 1);
    all.onclick = () => {
      whole = !whole;
      go(current);
    };
    addEventListener("hashchange", follow);
    draw();
    follow();
  }

  for (const heading of document.querySelectorAll(".turn")) {
    if (!heading.closest(".stepper")) stepper(gather(heading));
  }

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
