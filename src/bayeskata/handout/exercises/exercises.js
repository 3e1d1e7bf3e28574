// The answer boxes. Numbers are compared exactly, as pairs of BigInt [top, bottom].
(() => {
  const NUMBER = "(\\d+(?:[.,]\\d+|\\.)?|[.,]\\d+)(?:e([-+]?\\d{1,3}))?";
  const ANSWER = new RegExp(`^([-+]?) *${NUMBER} *(?:(%)|/ *${NUMBER})?$`, "i");
  const ARITHMETIC = /^[-+(\d., %]*[\d)%] *(?:[-+*/^×·x] *[-+(\d.,][\d.,()% ]*)+$/i;

  const abs = (n) => (n < 0n ? -n : n);
  const gcd = (a, b) => (b ? gcd(b, a % b) : abs(a));
  const same = ([a, b], [c, d]) => a * d === c * b;
  const pair = (fraction) => `${fraction}/1`.split("/", 2).map(BigInt);
  const shifted = ([a, b], n) => (n < 0 ? [a, b * 10n ** BigInt(-n)] : [a * 10n ** BigInt(n), b]);

  function decimal(text, exponent = 0) {
    const [whole, part = ""] = text.split(/[.,]/);
    const digits = BigInt(whole + part);
    const places = part.length - exponent;
    return { value: shifted([digits, 1n], -places), places, digits };
  }

  // A lone decimal has `places` and `digits`; a fraction has neither.
  function read(text) {
    const match = ANSWER.exec(text);
    if (!match) return null;
    const [, sign, top, exponent = 0, percent, bottom, bottomExponent] = match;
    const first = decimal(top, exponent - (percent ? 2 : 0));
    if (sign === "-") [first.value[0], first.digits] = [-first.value[0], -first.digits];
    if (!bottom) return first;
    const [[a, b], [c, d]] = [first.value, decimal(bottom, bottomExponent).value];
    const reducible = /^[-+\d /]+$/.test(text) && gcd(a, c) > 1n;
    return c ? { value: [a * d, b * c], reducible } : null;
  }

  function rounds(truth, { places, digits }, least = 10n) {
    if (places === undefined || abs(digits) < least) return false;
    const [a, b] = shifted(truth, places);
    return (2n * a + (a < 0n ? -b : b)) / (2n * b) === digits;
  }

  function nearMiss(truth, reading) {
    const { value, places, digits } = reading;
    if (!digits) return "";
    if (places > 0 && rounds(truth, reading, 1n)) return "coarse";
    const percent = shifted(truth, 2);
    if (truth[0] <= truth[1] && (same(percent, value) || rounds(percent, reading))) return "percent";
    const [a, b] = shifted(truth, places);
    return places > 0 && abs(digits) > 9n && abs(a - digits * b) <= b ? "close" : "";
  }

  // [verdict, message], as check_answer gives them for a single number.
  function judge(typed, marking, words) {
    const text = typed
      .trim()
      .replace(/^[=≈~]|(\.\.\.|…)$/g, "")
      .replace(/\\[dt]?frac\{([\d.,]+)\}\{([\d.,]+)\}/, "$1/$2")
      .replace(/(\d)[\u00a0\u202f\u2009](?=\d{3}(?!\d))/g, "$1")
      .replace(/[−–—]/g, "-")
      .replace(/[÷⁄∕]/g, "/")
      .replace(/\s+/g, " ")
      .trim();
    const [, , token] = /(^|[^\d.,])([1-9]\d{0,2},\d{3})(?![\de]| *%)/i.exec(text) || [];
    if (token) {
      const fields = { token, point: token.replace(",", "."), whole: token.replace(",", "") };
      return ["unreadable", words.thousands.replace(/\{(\w+)\}/g, (_, name) => fields[name])];
    }
    const reading = read(text);
    if (!reading) {
      const sum = ARITHMETIC.test(text) && !ANSWER.test(text) && !/\d \d/.test(text);
      const verdict = sum ? "unfinished" : "unreadable";
      return [verdict, words[verdict]];
    }
    const say = (...parts) => [words.echo.replace("{value}", text), ...parts].join(" ").trim();
    const truth = pair(marking.answer);
    if (same(truth, reading.value))
      return ["exact", say(reading.reducible ? words.reducible : words.exact)];
    if (rounds(truth, reading)) return ["rounded", say(words.rounded)];
    const known =
      marking.wrong.find(([value]) => same(pair(value), reading.value)) ||
      marking.wrong.find(([value]) => rounds(pair(value), reading));
    return ["wrong", say(words.wrong, known ? known[1] : words[nearMiss(truth, reading)])];
  }

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  function enliven(box, words) {
    const [statement, folded] = box.children;
    const controls = add(box, "div", { className: "screen-only" });
    const form = add(controls, "form");
    const output = add(controls, "p", { className: "verdict" });
    output.setAttribute("role", "status");
    box.insertBefore(controls, folded);
    box.classList.add("live");
    statement.tabIndex = -1;

    const button = (parent, textContent, type, onclick) =>
      add(parent, "button", { className: "md-button", textContent, type, onclick });
    const tell = (verdict, message) => {
      output.dataset.verdict = verdict;
      output.textContent = message;
    };

    function ask(marking) {
      form.textContent = "";
      tell("", "");
      if (marking.options) {
        for (const [label, ...said] of marking.options)
          button(form, label, "button", () => tell(...said));
        return;
      }
      const label = add(form, "label", { textContent: words.answer });
      // No inputmode: a phone's number pad has no slash.
      const input = add(label, "input", { autocomplete: "off", spellcheck: false, maxLength: 80 });
      input.oninput = () => tell("", "");
      button(form, words.check, "submit");
      form.onsubmit = (event) => {
        event.preventDefault();
        tell(...judge(input.value, marking, words));
      };
    }

    let left = [];
    button(box, words.another, "button", () => {
      const variants = (window.exerciseVariants || {})[box.dataset.name];
      if (!variants) return tell("unreadable", words.waiting);
      // In random order, and none twice until all have been seen. The page began on the first.
      const last = box.variant || variants[0];
      if (!left.length) left = variants.filter((variant) => variant !== last);
      [box.variant] = left.splice(Math.floor(Math.random() * left.length), 1);
      folded.open = false;
      statement.innerHTML = box.variant.statement;
      folded.lastElementChild.innerHTML = box.variant.working;
      ask(box.variant);
      statement.focus();
    }).classList.add("another", "screen-only");
    ask(JSON.parse(box.dataset.marking));
  }

  window.judgeExercise = judge;
  const words = JSON.parse(document.currentScript.dataset.words);
  for (const box of document.querySelectorAll(".exercise")) enliven(box, words);
})();
