// The answer boxes. Numbers are compared exactly, as pairs of BigInt [top, bottom].
(() => {
  const script = document.currentScript;
  const { kata, language } = script.dataset;
  const words = JSON.parse(script.dataset.words);

  const NUMBER = "(\\d+(?:[.,]\\d+|\\.)?|[.,]\\d+)(?:e([-+]?\\d{1,3}))?";
  const ANSWER = new RegExp(`^([-+]?) *${NUMBER} *(?:(%)|/ *${NUMBER})?$`, "i");
  const ARITHMETIC = /^[-+(\d., %]*[\d)%] *(?:[-+*/^×·x] *[-+(\d.,][\d.,()% ]*)+$/i;
  const GROUP = language === "fr" ? "000" : "\\d{3}";
  const THOUSANDS = new RegExp(`(^|[^\\d.,])([1-9]\\d{0,2},${GROUP})(?![\\de]| *%)`, "i");

  const abs = (n) => (n < 0n ? -n : n);
  const gcd = (a, b) => (b ? gcd(b, a % b) : abs(a));
  const same = ([a, b], [c, d]) => a * d === c * b;
  const over = ([a, b], [c, d]) => (c ? [a * d, b * c] : null);
  const pair = (fraction) => `${fraction}/1`.split("/", 2).map(BigInt);
  const shifted = ([a, b], n) => (n < 0 ? [a, b * 10n ** BigInt(-n)] : [a * 10n ** BigInt(n), b]);
  const fill = (text, fields) => text.replace(/\{(\w+)\}/g, (_, name) => fields[name]);

  function decimal(text, exponent = 0) {
    const [whole, part = ""] = text.split(/[.,]/);
    const digits = BigInt(whole + part);
    const places = part.length - exponent;
    return { value: shifted([digits, 1n], -places), places, digits };
  }

  // A lone decimal has `places` and `digits`; a fraction has neither.
  function read(text) {
    const sides = text.split(/[:∶]|\b(?:to|contre)\b/i);
    if (sides.length === 2) {
      const [cases, against] = sides.map((side) => read(side.trim()));
      const value = cases && against && over(cases.value, against.value);
      return value && { value, odds: true };
    }
    const match = ANSWER.exec(text);
    if (!match) return null;
    const [, sign, top, exponent = 0, percent, bottom, bottomExponent] = match;
    const first = decimal(top, exponent - (percent ? 2 : 0));
    if (sign === "-") [first.value[0], first.digits] = [-first.value[0], -first.digits];
    if (!bottom) return first;
    const value = over(first.value, decimal(bottom, bottomExponent).value);
    return value && { value, reducible: /^[-+\d /]+$/.test(text) && gcd(...value) > 1n };
  }

  function rounds(truth, { places, digits }, least = 10n) {
    if (places === undefined || abs(digits) < least) return false;
    const [a, b] = shifted(truth, places);
    return (2n * a + (a < 0n ? -b : b)) / (2n * b) === digits;
  }

  function nearMiss(truth, reading) {
    const { value, places, digits, odds } = reading;
    if (odds && same(truth, [value[0], value[0] + value[1]])) return "odds";
    if (!digits) return "";
    const percent = shifted(truth, 2);
    if (truth[0] <= truth[1] && (same(percent, value) || rounds(percent, reading))) return "percent";
    const [a, b] = shifted(truth, places);
    return places > 0 && abs(digits) > 9n && abs(a - digits * b) <= b ? "close" : "";
  }

  // The sides of P(A|B) = 12/31 ≈ 0.387, less the names that open it.
  function sidesOf(text) {
    const sides = text.split(/(?:[=≈≃]|\\approx)(?![^()]*\))/).map((side) => side.trim());
    while (sides.length > 1 && /^(\p{L}|$)/u.test(sides[0])) sides.shift();
    return sides;
  }

  function standsFor({ value, places, digits }, exact) {
    if (places === undefined) return same(value, exact);
    const [a, b] = shifted(exact, places);
    const shortBy = (a - digits * b) * (a < 0n ? -1n : 1n);
    return -b <= 2n * shortBy && shortBy < b;
  }

  // [verdict, message], as check_answer gives them for a single number.
  function judgeNumber(typed, answer, wrong = []) {
    const text = typed
      .trim()
      .replace(/^~|(\.\.\.|…)$/g, "")
      .replace(/\\[dt]?frac\{([\d.,]+)\}\{([\d.,]+)\}/g, "$1/$2")
      .replace(/(\d)[\u00a0\u202f\u2009](?=\d{3}(?!\d))/g, "$1")
      .replace(/[−–—]/g, "-")
      .replace(/[÷⁄∕]/g, "/")
      .replace(/\s+/g, " ")
      .trim();
    const [, , token] = THOUSANDS.exec(text) || [];
    if (token) {
      const fields = { token, point: token.replace(",", "."), whole: token.replace(",", "") };
      return ["unreadable", fill(words.thousands, fields)];
    }
    const sides = sidesOf(text);
    const readings = sides.map(read);
    const unread = sides.find((_, n) => !readings[n]);
    if (unread !== undefined) {
      const sum = ARITHMETIC.test(unread) && !ANSWER.test(unread) && !/\d \d/.test(unread);
      const verdict = sum ? "unfinished" : "unreadable";
      return [verdict, words[verdict]];
    }
    const reading = readings.reduce((a, b) => ((b.places ?? Infinity) >= (a.places ?? Infinity) ? b : a));
    if (!readings.every((side) => standsFor(side, reading.value))) return ["unreadable", words.unequal];
    const say = (...parts) => [fill(words.echo, { value: sides[readings.indexOf(reading)] }), ...parts].join(" ").trim();
    const truth = pair(answer);
    if (same(truth, reading.value))
      return ["exact", say(reading.reducible ? words.reducible : words.exact)];
    if (rounds(truth, reading)) return ["rounded", say(words.rounded)];
    if (reading.places > 0 && rounds(truth, reading, 1n)) return ["coarse", say(words.coarse)];
    const known =
      wrong.find(([value]) => same(pair(value), reading.value)) ||
      wrong.find(([value]) => rounds(pair(value), reading));
    return ["wrong", say(words.wrong, known ? known[1] : words[nearMiss(truth, reading)])];
  }

  // `given` holds the text of each box, or the ranks of the options that are ticked.
  function judge(given, { kind, options, answer, wrong }) {
    if (kind === "number") return judgeNumber(given[0], answer, wrong);
    const refuse = (known, otherwise = "") =>
      ["wrong", `${words.allWrong} ${known ? known[1] : otherwise}`.trim()];
    if (kind !== "distribution") {
      if (`${given}` === `${answer}`) return ["exact", words["all-exact"]];
      return refuse(wrong.find(([ranks]) => `${ranks}` === `${given}`));
    }
    const against = (numbers) => numbers.map((number, n) => judgeNumber(given[n], number));
    const each = against(answer);
    const unread = each.findIndex(([verdict]) => verdict.startsWith("un"));
    if (unread >= 0) return [each[unread][0], `${options[unread]} → ${each[unread][1]}`];
    const worst = ["wrong", "coarse", "rounded", "exact"].find((v) => each.some(([w]) => w === v));
    if (worst !== "wrong") return [worst, words[`all-${worst}`]];
    const fits = ([numbers]) => against(numbers).every(([v]) => v === "exact" || v === "rounded");
    const labels = options.filter((_, n) => each[n][0] === "wrong").join(", ");
    return refuse(wrong.find(fits), fill(words.lookAgain, { options: labels }));
  }

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }
  const button = (parent, textContent, type, onclick) =>
    add(parent, "button", { className: "md-button", textContent, type, onclick });

  function verdictLine(parent) {
    const line = add(parent, "p", { className: "verdict" });
    line.setAttribute("role", "status");
    return (verdict = "", message = "") => {
      line.dataset.verdict = verdict;
      line.textContent = message;
    };
  }

  // The form for one answer. `state` is what it keeps: `given`, and whether that was `checked`.
  function ask(parent, marking, state, save) {
    const { kind, options } = marking;
    const form = add(parent, "form");
    const tell = verdictLine(parent);
    const note = (given, checked) => {
      Object.assign(state, { given, checked });
      tell(...(checked ? judge(given, marking) : []));
      save();
    };
    if (kind === "choice") {
      const buttons = options.map((label, n) => button(form, label, "button", () => choose(n)));
      const choose = (rank) => {
        buttons.forEach((each, n) => each.setAttribute("aria-pressed", n === rank));
        note([rank], true);
      };
      if (state.given) choose(state.given[0]);
      return form;
    }
    const inputs = (options.length ? options : [words.answer]).map((textContent, n) => {
      const label = add(form, "label", { textContent, className: kind === "set" ? "tick" : "" });
      const given = state.given || [];
      if (kind === "set") return add(label, "input", { type: "checkbox", checked: given.includes(n) });
      // No inputmode: a phone's number pad has no slash.
      const value = given[n] || "";
      return add(label, "input", { value, autocomplete: "off", spellcheck: false, maxLength: 80 });
    });
    const given = () =>
      inputs.flatMap((input, n) => (kind !== "set" ? [input.value] : input.checked ? [n] : []));
    button(form, words.check, "submit");
    form.oninput = () => note(given(), false);
    form.onsubmit = (event) => {
      event.preventDefault();
      note(given(), true);
    };
    if (state.checked) note(given(), true);
    return form;
  }

  // One part: its form, then its working as far as it has been asked for.
  function enlivenPart(part, state, save) {
    const folded = part.lastElementChild;
    const controls = part.insertBefore(add(part, "div", { className: "screen-only" }), folded);
    ask(controls, JSON.parse(part.dataset.marking), state, save);
    const shown = add(controls, "div", { className: "so-far" });
    shown.setAttribute("aria-live", "polite");
    // Before a step come the values to find, one at a time.
    const pieces = [...folded.querySelectorAll(".working-step")].flatMap((step) => {
      const copy = step.cloneNode(true);
      return [...[...copy.querySelectorAll(".checkpoint")].map((check) => copy.removeChild(check)), copy];
    });
    const next = () => {
      const place = shown.children.length;
      const piece = shown.appendChild(pieces[place]);
      piece.hidden = false;
      state.checks = state.checks || {};
      if (piece.dataset.marking)
        ask(piece, JSON.parse(piece.dataset.marking), (state.checks[place] ||= {}), save);
      more.disabled = place + 1 === pieces.length;
    };
    const more = button(controls, words.step, "button", () => {
      next();
      state.steps = shown.children.length;
      save();
    });
    while (shown.children.length < Math.min(state.steps || 0, pieces.length)) next();
    folded.open = Boolean(state.open);
    folded.ontoggle = () => {
      state.open = folded.open;
      save();
    };
  }

  // The other variants are fetched when an exercise comes into view, and again if that failed.
  let loading;
  const load = () =>
    (loading ||= new Promise((resolve) => {
      const src = new URL(`exercises/${kata}.${language}.js`, script.src);
      const onload = () => resolve(window.exerciseVariants);
      const onerror = () => resolve((loading = null));
      add(document.head, "script", { src, onload, onerror });
    }));
  const watcher = new IntersectionObserver((seen) => seen.some((e) => e.isIntersecting) && load());

  // What the reader did is kept for the tab, whatever the language: see `show`.
  function enliven(box) {
    const { name } = box.dataset;
    const key = `bayeskata:exercise:${kata}:${name}`;
    let state = { variant: 0, seen: [0], parts: [], pages: {} };
    try {
      Object.assign(state, JSON.parse(sessionStorage.getItem(key)));
    } catch {} // a browser that keeps nothing
    const save = () => {
      try {
        sessionStorage.setItem(key, JSON.stringify(state));
      } catch {}
    };

    // A variant's page is kept too, so that Back finds the same height at once.
    function show(page) {
      if (page) box.firstElementChild.outerHTML = state.pages[language] = page;
      box.querySelectorAll(".part").forEach((part, n) => enlivenPart(part, (state.parts[n] ||= {}), save));
    }
    async function variants() {
      const found = ((await load()) || {})[name];
      tell(...(found ? [] : ["unreadable", words.waiting]));
      return found;
    }

    button(box, words.another, "button", async () => {
      const all = await variants();
      if (!all) return;
      // In random order, and none twice until all have been seen.
      const seen = state.seen.length < all.length ? state.seen : [state.variant];
      const left = [...all.keys()].filter((n) => !seen.includes(n));
      const variant = left[Math.floor(Math.random() * left.length)] || 0;
      state = { variant, seen: [...seen, variant], parts: [], pages: {} };
      show(all[variant]);
      save();
      Object.assign(box.firstElementChild, { tabIndex: -1 }).focus();
    }).classList.add("another", "screen-only");
    const tell = verdictLine(box);
    box.classList.add("live");
    watcher.observe(box);
    if (!state.variant || state.pages[language]) return show(state.pages[language]);
    variants().then((all) => {
      if (!all?.[state.variant]) state = { variant: 0, seen: [0], parts: [], pages: {} };
      show(all?.[state.variant]);
    });
  }

  window.judgeExercise = judge;
  document.querySelectorAll(".exercise").forEach(enliven);
})();
