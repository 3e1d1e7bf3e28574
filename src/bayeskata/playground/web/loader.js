// A reader gets only this. The editor comes when it is asked for, or if this browser knows it.
(() => {
  const box = document.querySelector(".playground");
  const button = box.querySelector("button");
  const notice = (name) => box.querySelector(`[data-notice=${name}]`);
  const root = new URL("..", document.currentScript.src).href;
  let attempts = 0;

  async function open(asked) {
    button.disabled = notice("unloaded").hidden = true;
    try {
      // A browser remembers that an import failed, so each attempt has its own address.
      const page = await import(`${root}playground/page.js${attempts++ ? `?${attempts}` : ""}`);
      await page.open(box, root, asked);
    } catch (error) {
      console.warn(error);
      button.disabled = notice("unloaded").hidden = false;
    }
  }

  function started() {
    try {
      return Object.keys(localStorage).some((key) => key.startsWith(`bayeskata ${root} `));
    } catch {
      return false;
    }
  }

  // The kata's statements begin with the terminal, and the editor is far below them.
  function signpost() {
    const line = Object.assign(document.createElement("p"), { className: "screen-only" });
    const textContent = document.getElementById("playground").firstChild.textContent;
    line.append(Object.assign(document.createElement("a"), { className: "md-button", href: "#playground", textContent }));
    document.getElementById("kata").after(line);
  }

  if (location.protocol === "file:") {
    notice("folder").hidden = false;
  } else {
    button.hidden = false;
    button.onclick = () => open(true);
    signpost();
    if (started()) open(false);
  }
})();
