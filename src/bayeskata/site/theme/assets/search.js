// Search in the page's language, with no regard for case or accents. The index loads on first use.
(() => {
  const dialog = document.getElementById("search");
  const opener = document.getElementById("open-search");
  const [input, status, list] = ["input", "p", "ol"].map((tag) => dialog.querySelector(tag));
  const { root, none, one, many, loading, failed } = dialog.dataset;
  const RETRY = 4000;
  let sections;
  let script;

  // One character for each character, so that a position in the result is one in the text.
  const fold = (text) =>
    text.replace(/[A-ZÀ-ſ’]/g, (letter) => (letter === "’" ? "'" : letter.normalize("NFD")[0].toLowerCase()));

  const LETTER = "[\\p{L}\\p{N}]";
  const WORD = /[\p{L}\p{N}]+(?:[./,_][\p{L}\p{N}]+)*/gu;

  // What a singular and its plural start with: probabilit(y|ies), hypothes(is|es), resea(u|ux).
  const stem = (word) =>
    word
      .replace(/^(.{2,}(?:s|x|ch|sh))[ei]s$|^(.{3,}?)(?:ies|y|u?x|s)$/, "$1$2")
      .replace(/\./g, "\\.")
      .replace(/oe|œ/g, "(?:oe|œ)");

  // The stems in a row, from the start of a word.
  const pattern = (stems) =>
    new RegExp(`(^|[^\\p{L}\\p{N}])(${stems.map((each) => `${each}${LETTER}*`).join("[^\\p{L}\\p{N}]{1,3}")})`, "gu");

  function score({ entry, folded: { title, heading, text, terms } }, words, phrase) {
    const count = (where, what) => (where.match(what) || []).length;
    const within = (what) =>
      12 * !!count(heading, what) + 12 * !!count(terms, what) + 4 * !!count(title, what) + Math.min(5, count(text, what));
    const scores = words.map(within);
    return scores.includes(0) ? 0 : entry[5] * scores.reduce((a, b) => a + b, 3 * within(phrase));
  }

  function result({ entry: [url, title, heading, text], folded }, patterns) {
    const [match] = patterns.flatMap((each) => [...folded.text.matchAll(each)]);
    const [at, word] = match ? [match.index + match[1].length, match[2]] : [0, ""];
    const start = at > 50 ? text.indexOf(" ", at - 50) + 1 : 0;
    const [item, link, name, excerpt, mark] = ["li", "a", "strong", "span", "mark"].map((tag) => document.createElement(tag));
    link.href = root + url;
    link.onclick = () => dialog.close();
    name.textContent = heading === title ? title : `${title} › ${heading}`;
    mark.textContent = text.substr(at, word.length);
    excerpt.append(start ? "… " : "", text.slice(start, at), mark, text.substr(at + word.length, 110), "…");
    link.append(name, excerpt);
    item.append(link);
    return item;
  }

  function search() {
    if (!sections) return;
    const stems = (fold(input.value.normalize()).match(WORD) || []).map(stem);
    const [words, phrase] = [stems.map((each) => pattern([each])), pattern(stems)];
    const found = (words.length ? sections : [])
      .map((section) => ({ ...section, score: score(section, words, phrase) }))
      .filter((section) => section.score)
      .sort((a, b) => b.score - a.score);
    status.textContent = words.length ? [none, one][found.length] || many.replace("#", found.length) : "";
    list.replaceChildren(...found.slice(0, 40).map((section) => result(section, [phrase, ...words])));
  }

  function load() {
    if (script || !dialog.open) return;
    status.textContent ||= loading;
    script = document.createElement("script");
    script.src = `${root}assets/search-${document.documentElement.lang}.js`;
    script.onerror = () => {
      script.remove();
      script = null;
      status.textContent = failed;
      setTimeout(load, RETRY);
    };
    script.onload = () => {
      if (!window.searchIndex) return script.onerror(); // cut short, or a network's login page
      sections = searchIndex.map((entry) => {
        const [title, heading, text, terms] = entry.slice(1, 5).map(fold);
        return { entry, folded: { title, heading, text, terms } };
      });
      search();
    };
    document.head.append(script);
  }

  opener.hidden = false;
  opener.onclick = () => {
    dialog.showModal();
    load();
  };
  input.oninput = search;
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("a")?.click();
  };
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
})();
