// The menu by keyboard, where it is a drawer.
(() => {
  const [drawer, opener, menu] = ["__drawer", "open-menu", "menu"].map((id) => document.getElementById(id));
  if (!menu) return;
  opener.hidden = false;
  opener.onclick = () => drawer.click();
  drawer.addEventListener("change", () => {
    opener.ariaExpanded = drawer.checked;
    if (drawer.checked) (menu.querySelector("[aria-current]") || menu.querySelector("a")).focus();
  });
  const close = () => drawer.checked && drawer.click();
  menu.addEventListener("click", close);
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && relatedTarget !== opener && !menu.contains(relatedTarget)) close();
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !drawer.checked) return;
    close();
    opener.focus();
  });
})();

// The lines to paste take the package from wherever this page is read: a server, or a folder.
for (const box of document.querySelectorAll(".install")) {
  const forAnyShell = (sign) => `%${sign.charCodeAt(0).toString(16)}`;
  const address = box.querySelector(".package").href.replace(/[!$&'()*;^|]/g, forAnyShell);
  for (const line of box.querySelectorAll("pre > code"))
    line.textContent = line.textContent.replace(box.dataset.address, address);
  box.querySelector(".by-hand")?.remove();
}
