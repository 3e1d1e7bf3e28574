// What the student is reading in the result stays where it is while the rest is rewritten.
import { byId } from "../shared/page.js";

const parts = (id) => [...byId(id).children].filter((part) => !part.hidden);
const top = (part) => part.getBoundingClientRect().top;
const ending = (part) => (part.lastElementChild ?? part).textContent; // a hint's title may be renumbered

// Call it before the change, and what it returns after.
export function holdPlace() {
  const pane = byId("result");
  const frame = pane.getBoundingClientRect();
  const inSight = (part) => top(part) < frame.bottom && part.getBoundingClientRect().bottom > frame.top;
  // Unless the student has moved on, it is the verdict at the top that must stay.
  const movedOn = pane.scrollTop > 0 || byId("hints").contains(document.activeElement);
  const read = movedOn && [...parts("hints").reverse(), ...parts("diagnosis")].find(inSight);
  if (!read) return () => {};
  const [place, focused] = [top(read), read === document.activeElement];
  const box = read.parentElement.id;
  return () => {
    const twin = read.isConnected ? read : parts(box).find((part) => ending(part) === ending(read));
    if (!twin) return;
    const shift = top(twin) - place;
    if (shift) pane.scrollTop += shift;
    if (focused) twin.focus({ preventScroll: true });
  };
}
