// Search in the page's language, with no regard for case or accents. The index loads on first use.
(() => {
  const dialog = document.getElementById("search");
  const opener = document.getElementById("open-search");
  const [input, status, list] = ["input", "p", "ol"].map((tag) => dialog.querySelector(tag));
  const { root, none, one, many } = dialog.dataset;
  let sections;

  // One character for each character, so that a position in the result is one in the text.
  const fold = (text) =>
    text.replace(/[A-ZÀ-ſ’]/g, (letter) => (letter === "’" ? "'" : letter.normalize("NFD")[0].toLowerCase()));

  function score({ title, heading, text }, words) {
    const scores = words.map(
      (word) => 12 * heading.includes(word) + 6 * title.includes(word) + Math.min(5, text.split(word).length - 1),
    );
    return scores.includes(0) ? 0 : scores.reduce((a, b) => a + b);
  }

  function result({ entry: [url, title, heading, text], folded }, words) {
    const word = words.find((candidate) => folded.text.includes(candidate)) || "";
    const at = folded.text.indexOf(word);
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
    // A plural finds its singular.
    const words = fold(input.value.normalize()).split(/\s+/).filter(Boolean).map((word) => word.replace(/(.{5})s$/, "$1"));
    const found = (words.length ? sections : [])
      .map((section) => ({ ...section, score: score(section.folded, words) }))
      .filter((section) => section.score)
      .sort((a, b) => b.score - a.score);
    status.textContent = words.length ? [none, one][found.length] || many.replace("#", found.length) : "";
    list.replaceChildren(...found.slice(0, 40).map((section) => result(section, words)));
  }

  function load() {
    const script = document.createElement("script");
    script.src = `${root}assets/search-${document.documentElement.lang}.js`;
    script.onload = () => {
      sections = searchIndex.map((entry) => {
        const [, title, heading, text] = entry.map(fold);
        return { entry, folded: { title, heading, text } };
      });
      search();
    };
    document.head.append(script);
  }

  opener.hidden = false;
  opener.onclick = () => {
    if (!sections) load();
    dialog.showModal();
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

  // Both languages have their headings in the same order, so the switch keeps the section too.
  const headings = [...document.querySelectorAll("article h2")];
  for (const link of document.querySelectorAll(".switch")) {
    link.onclick = () => {
      const passed = headings.filter((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
      link.hash = passed.length ? `section-${passed.length}` : "";
    };
  }
  headings[/^#section-(\d+)$/.exec(location.hash)?.[1] - 1]?.scrollIntoView();
})();
