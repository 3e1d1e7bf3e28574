// A lesson as slides. Nothing is copied or moved: all but one slide's elements are hidden, so
// figures stay live, and the page is as it was afterwards.
document.currentScript.present = (button, first) => {
  const root = button.closest(".md-typeset");
  if (root.matches(".slides")) return;
  const HEADING = "h1, h2, h3, h4";
  const SKIPPED = "script, style, link, hr, [hidden], .controls, .screen-only, .md-content__button";
  const WORDS = 380; // characters of prose, past which another paragraph does not join a slide
  const BRIEF = 100; // characters of prose that are too few for a slide of their own
  const SNUG = 0.8; // how small a slide may be set to keep one thought whole
  const SMALLEST = 0.6; // past this, one block that is still too large scrolls

  // The blocks of the lesson, up to its kata: those of turns too, and each item of a list.
  function blocks() {
    const within = (box) => [...box.children]
      .filter((block) => !block.matches(SKIPPED))
      .flatMap((block) => block.matches(".stepper, section, ul, ol") ? within(block) : block);
    const all = within(root);
    const kata = all.findIndex((block) => block.id === "kata");
    return all.slice(0, kata < 0 || all.slice(0, kata).every(isTitle) ? undefined : kata);
  }

  const isTitle = (block) => block.matches("h1, .eyebrow");
  const isProse = (block) => block.matches("p, li");
  const isCode = (block) => block.matches(".highlight:not(.output)");
  const isAlone = (block) => block.matches(".live-figure");
  const closesSlide = (block) => block.matches(".live-figure, details");
  const hasPicture = (block) => Boolean(block.querySelector(".picture, img"));
  const length = (some) => some.filter(isProse).reduce((sum, block) => sum + block.textContent.length, 0);

  // Shows these blocks alone, at this scale, and says whether they fit.
  function fits(some, scale) {
    for (const element of root.querySelectorAll(".on-slide, .around-slide")) {
      element.classList.remove("on-slide", "around-slide");
    }
    for (const block of some) {
      block.classList.add("on-slide");
      for (let box = block.parentNode; box !== root; box = box.parentNode) box.classList.add("around-slide");
    }
    root.classList.toggle("title-slide", some.every((block) => block.matches(`${HEADING}, .eyebrow`)));
    root.style.setProperty("--scale", scale);
    const boxes = [root, ...root.querySelectorAll(".scroll:is(.on-slide, .around-slide), .on-slide :is(.scroll, pre > code)")];
    return root.scrollHeight <= root.clientHeight && boxes.every((box) => box.scrollWidth <= box.clientWidth + 1);
  }

  // Cuts a list before each item for which `starts(item, the run so far)` holds.
  function cut(items, starts) {
    const runs = [];
    for (const item of items) {
      if (runs.length && !starts(item, runs.at(-1))) runs.at(-1).push(item);
      else runs.push([item]);
    }
    return runs;
  }

  // A thought is a paragraph with what it introduces. One too large is cut between its blocks,
  // though not between code and its result, and a tall table between its rows. A live figure keeps
  // its answer, however large.
  function thoughts(heading, body) {
    const whole = cut(body, (block, run) => !(isAlone(run.at(-1)) && block.matches("details")) && (
      block.matches("p") || isAlone(block) || closesSlide(run.at(-1)) || (hasPicture(block) && run.some(hasPicture))));
    const tooLarge = (scale) => (part, run) => !fits([...heading, ...run.flat(), part].flat(), scale);
    const rowsIfTall = (block) => {
      const rows = block.matches("figure, .scroll") ? [...block.querySelectorAll("tbody > tr")] : [];
      return rows.length && !fits([...heading, block], SNUG) ? rows : block;
    };
    return whole.flatMap((thought) => {
      if (isAlone(thought[0]) || fits([...heading, ...thought], SNUG)) return [thought];
      const cells = cut(thought.flatMap(rowsIfTall), (block, run) =>
        !isCode(run.at(-1)) || tooLarge(SNUG)(block, run));
      return cut(cells, tooLarge(0.9)).map((run) => run.flat());
    });
  }

  // Whether a thought shares the slide of what comes before it. A question is left hanging.
  function joins(heading, before, thought) {
    const together = [...before, ...thought];
    const asks = isProse(before.at(-1)) && before.at(-1).textContent.trim().endsWith("?");
    const opensIdea = thought[0].firstChild?.nodeName === "STRONG" && length(before) > BRIEF;
    const crowded = together.filter(hasPicture).length > 1 || (length(together) > WORDS && length(thought) > BRIEF);
    const apart = isAlone(thought[0]) || before.some(closesSlide);
    const remark = thought.length === 1 && length(thought) <= BRIEF;
    return !(asks || opensIdea || crowded || apart) && fits([...heading, ...together], remark ? SNUG : 0.95);
  }

  function paginate() {
    const sections = cut(blocks(), (block, run) => block.matches(HEADING) && !run.at(-1).matches(".eyebrow"));
    const all = sections.flatMap((section, n) => {
      const heading = section.filter((block) => block.matches(`${HEADING}, .eyebrow`));
      const parts = thoughts(heading, section.slice(heading.length));
      const runs = cut(parts, (thought, run) => !joins(heading, run.flat(), thought)).map((run) => run.flat());
      // Questions that follow a figure are about it, so it stays on show.
      let figure = [];
      const slides = runs.map((run) => {
        if (!run[0].matches("details")) figure = run.filter((block) => block.matches("figure"));
        else if (fits([...heading, ...figure, ...run], SNUG)) return [...heading, ...figure, ...run];
        return [...heading, ...run];
      });
      return n === 0 || !slides.length ? [heading, ...slides] : slides;
    }).filter((slide) => slide.length);
    // Code that shows nothing only prepares what follows, so it opens the next slide.
    const prepares = (slide) => slide.some(isCode) && slide.every((block) => isCode(block) || block.matches(HEADING));
    const merged = (run) => [...new Set(run.flat())];
    return cut(all, (slide, run) => !prepares(run.at(-1)) || slide.some(isAlone) || !fits(merged([...run, slide]), SNUG)).map(merged);
  }

  const bar = Object.assign(document.createElement("nav"), { className: "slide-bar" });
  const place = Object.assign(document.createElement("span"), { role: "status" });
  const answers = [...root.querySelectorAll("details")].map((details) => [details, details.open]);
  const numbered = [...root.querySelectorAll("ol > li:not([value])")];
  const scrolled = scrollY;
  const session = new AbortController();
  const watcher = new ResizeObserver(() => requestAnimationFrame(fit));
  let slides = [];
  let current = 0;

  function fit() {
    if (session.signal.aborted) return;
    let scale = 1;
    while (!fits(slides[current], scale) && scale > SMALLEST + 0.01) scale -= 0.05;
  }

  function address(slide) {
    const url = new URL(location);
    if (slide) url.searchParams.set("slide", slide);
    else url.searchParams.delete("slide");
    history.replaceState(history.state, "", url);
  }

  function go(slide) {
    current = Math.min(Math.max(slide, 0), slides.length - 1);
    for (const [details] of answers) details.open = false;
    fit();
    root.scrollTop = 0;
    root.focus({ preventScroll: true });
    watcher.disconnect();
    for (const block of slides[current].filter(closesSlide)) watcher.observe(block);
    place.textContent = `${current + 1} / ${slides.length}`;
    address(current + 1);
  }

  // A clicker has two buttons, so "next" also asks for an answer, and for the rest of a long block.
  function next() {
    const folded = slides[current].find((block) => block.matches("details:not([open])"));
    if (folded) folded.open = true;
    else if (root.scrollTop + root.clientHeight < root.scrollHeight - 1) root.scrollTop += 0.8 * root.clientHeight;
    else if (current < slides.length - 1) go(current + 1);
  }

  const back = () => go(current - 1);
  const full = () => document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.().catch(() => {}); // refused without a gesture

  function leave() {
    session.abort();
    watcher.disconnect();
    fits([], 1);
    document.documentElement.classList.remove("presenting");
    root.classList.remove("slides", "title-slide");
    root.removeAttribute("tabindex");
    bar.remove();
    for (const [details, open] of answers) details.open = open;
    for (const item of numbered) item.removeAttribute("value");
    if (document.fullscreenElement) document.exitFullscreen();
    address();
    scrollTo(0, scrolled);
    button.focus({ preventScroll: true });
  }

  const KEYS = {
    ArrowRight: next, ArrowDown: next, PageDown: next, " ": next,
    ArrowLeft: back, ArrowUp: back, PageUp: back,
    Home: () => go(0), End: () => go(Infinity), f: full, F: full, Escape: leave,
  };

  function press(event) {
    const { key, target } = event;
    // The page's own shortcuts would lead away from the slides.
    event.stopPropagation();
    const taken = target.matches("input") ? !/^(Page|Escape)/.test(key) : key === " " && target.matches("button, summary");
    if (taken || !KEYS[key] || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    KEYS[key]();
  }

  for (const [name, sign, onclick] of [["back", "‹", back], ["next", "›", next], ["full", "⤢", full], ["leave", "×", leave]]) {
    const control = Object.assign(document.createElement("button"), { textContent: sign, title: button.dataset[name], onclick });
    control.setAttribute("aria-label", control.title);
    bar.append(control);
  }
  bar.firstChild.after(place);
  document.body.append(bar);
  for (const item of numbered) item.value = item.parentNode.start + [...item.parentNode.children].indexOf(item);
  document.documentElement.classList.add("presenting");
  root.classList.add("slides");
  root.tabIndex = -1;

  // The cuts are made for a projector's 4:3, so a slide has the same number on any screen.
  root.classList.add("measuring");
  for (const [details] of answers) details.open = true;
  slides = paginate();
  root.classList.remove("measuring");

  const { signal } = session;
  addEventListener("keydown", press, { signal, capture: true });
  addEventListener("resize", fit, { signal });
  addEventListener("beforeprint", leave, { signal });
  // After the mouse has played with a figure, the arrows and the clicker turn slides again.
  root.addEventListener("click", (event) => event.detail && root.focus({ preventScroll: true }), { signal });
  if (!document.fullscreenElement && navigator.userActivation?.isActive !== false) full();
  go(first - 1);
};
