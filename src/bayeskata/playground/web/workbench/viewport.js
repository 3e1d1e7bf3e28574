// A phone's keyboard covers the page without resizing it: the workbench fits what is left.
import { byId } from "../shared/page.js";

const LOW_PX = 480;

export function fitViewport() {
  const app = byId("app");
  const code = byId("code");
  function fit() {
    const { height, scale, offsetTop } = visualViewport;
    // Pinching shrinks the visual viewport too, and must only magnify.
    Object.assign(app.style, { height: `${height * scale}px`, top: `${scale > 1.01 ? 0 : offsetTop}px` });
    app.classList.toggle("typing", height * scale < LOW_PX && code.contains(document.activeElement));
  }
  for (const change of ["resize", "scroll"]) visualViewport.addEventListener(change, fit);
  for (const change of ["focusin", "focusout"]) code.addEventListener(change, () => setTimeout(fit));
  // A button leaves the focus in the editor, so the keyboard stays up and nothing moves.
  app.addEventListener("mousedown", (event) => {
    const keeps = app.classList.contains("typing") ? "button, summary" : "#keys, #run";
    if (event.target.closest(keeps)) event.preventDefault();
  });
  fit();
}
