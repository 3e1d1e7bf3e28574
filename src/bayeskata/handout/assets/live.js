// A figure to play with. Python drew every case: this only looks one up. It runs once per figure.
(() => {
  const { cases, style } = document.currentScript.dataset;
  const guesses = document.currentScript.parentNode;
  const figure = guesses.closest(".live-figure");
  const failure = guesses.querySelector("[role=alert]");

  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  // Each file is fetched once, or again if that failed.
  function fetcher(tag, properties) {
    let loading;
    return () => loading ??= new Promise((resolve) => {
      const element = make(tag, properties);
      element.onload = () => resolve(element);
      element.onerror = () => resolve(loading = undefined);
      document.head.append(element);
    });
  }
  const loadStyle = fetcher("link", { rel: "stylesheet", href: style });
  const loadCases = fetcher("script", { src: cases });

  function play(table) {
    const stage = make("div", { className: "stage" });
    const choices = make("div");
    const words = make("div", { className: "words" });
    words.setAttribute("aria-live", "polite");
    const restart = make("button", { type: "button", className: "restart" }, table.restart);
    const sliders = table.sliders.map(([name, values, start]) => {
      const input = make("input", { type: "range", max: values.length - 1, defaultValue: start });
      const shown = make("b");
      input.setAttribute("aria-label", name);
      return { values, input, shown, row: make("label", {}, make("span", {}, name), shown, input) };
    });
    const panel = make("form", { className: "panel" }, ...sliders.map(({ row }) => row), choices, words, restart);
    const board = make("div", { className: "board" }, stage, panel);
    const nameOf = (button) => button.getAttribute("aria-label") ?? button.textContent;
    let state = 0;

    function draw() {
      let rank = state;
      for (const { values, input, shown } of sliders) {
        rank = rank * values.length + input.valueAsNumber;
        shown.textContent = values[input.value];
        input.setAttribute("aria-valuetext", shown.textContent);
      }
      [stage, choices, words].forEach((box, n) => {
        box.innerHTML = table.cases[rank][n].map((piece) => table.pieces[piece]).join("");
      });
      for (const button of stage.querySelectorAll("button")) button.style.cssText = button.dataset.place;
      // The stage never shrinks back, so that what is under it stays under the finger.
      const share = stage.offsetHeight / stage.offsetWidth;
      if (share) stage.style.setProperty("--least", `${100 * share}%`);
    }

    board.oninput = draw;
    board.onclick = ({ target }) => {
      if (!target.dataset.to) return;
      state = Number(target.dataset.to);
      draw();
      const buttons = [...board.querySelectorAll("[data-to]")];
      const same = buttons.find((button) => nameOf(button) === nameOf(target));
      (same ?? buttons[0] ?? restart).focus({ preventScroll: true });
    };
    restart.onclick = () => {
      panel.reset();
      state = 0;
      draw();
    };
    figure.append(board);
    figure.classList.add("playing");
    draw();
    board.querySelector("input, button").focus({ preventScroll: true });
  }

  guesses.onclick = async ({ target }) => {
    if (!target.matches("button")) return;
    const [sheet, script] = await Promise.all([loadStyle(), loadCases()]);
    const table = sheet && script?.table;
    failure.hidden = Boolean(table);
    if (!table || figure.matches(".playing")) return;
    for (const button of guesses.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", button === target);
      button.disabled = true;
    }
    play(table);
  };

  const reached = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) loadCases();
  }, { rootMargin: "300px" });
  reached.observe(figure);
  loadStyle();
  guesses.hidden = false;
})();
