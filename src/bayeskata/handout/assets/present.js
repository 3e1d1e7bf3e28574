// Fetches the slides when they are asked for: by the button, or by ?slide=N in the address.
(() => {
  const button = document.querySelector("button.present");
  const { script, style, failed } = button.dataset;
  const title = button.textContent;

  const fetched = (tag, properties) => new Promise((resolve, reject) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.onload = () => resolve(element);
    element.onerror = () => reject(element.remove());
    document.head.append(element);
  });

  let loading;
  async function present(slide) {
    loading ??= Promise.all([
      fetched("script", { src: script }),
      fetched("link", { rel: "stylesheet", href: style }),
      document.fonts.ready,
    ]);
    const loaded = await loading.catch(() => { loading = undefined; });
    button.textContent = loaded ? title : failed;
    loaded?.[0].present(button, slide);
  }

  button.hidden = false;
  button.onclick = () => present(1);
  const asked = Number.parseInt(new URLSearchParams(location.search).get("slide"));
  if (asked) addEventListener("load", () => present(asked));
})();
