// Drawing only what has changed, so that no button is replaced under a finger while others play.

/** @import { Child } from "./dom.js" */

import { fill } from "./dom.js";

/** @type {WeakMap<object, string>} */
const drawnFrom = new WeakMap();

/**
 * Whether `facts`, as JSON, differ from those of the last call for `owner`.
 * @type {(owner: object, facts: unknown) => boolean}
 */
export function changed(owner, facts) {
  const [before, text] = [drawnFrom.get(owner), JSON.stringify([facts])];
  drawnFrom.set(owner, text);
  return text !== before;
}

/**
 * Fill `place` with `draw()`, unless the facts are as they were last time.
 * @type {(place: Element, facts: unknown, draw: () => Child) => void}
 */
export function redraw(place, facts, draw) {
  if (changed(place, facts)) fill(place, draw());
}
