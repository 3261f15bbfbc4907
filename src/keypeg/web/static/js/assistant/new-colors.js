// Colours that pasted notes have and the person's board lacks. None joins the board unasked.

import { capitalized, el, fill } from "../dom.js";
import { BLANK } from "./colors.js";

const ADDED = "+";

export class NewColors {
  /** For each newcomer that has been placed: the colour that it replaces, or ADDED. */
  #places = new Map();
  element = el("div.stack.questions");

  /** `own` names the board's colours, and is undefined in a word game. `onchange()` follows each answer. */
  constructor(own, onchange) {
    Object.assign(this, { own, onchange });
  }

  /** The board's colours, with the replacements that have been agreed. */
  get names() {
    return this.own?.map((name) => [...this.#places].find(([, place]) => place === name)?.[0] ?? name);
  }

  /** Ask about those of the `used` colours that are new, and return whether all are placed. Answers that no longer suit lapse. */
  ask(used, canAdd) {
    const newcomers = this.own ? [...new Set(used)].filter((name) => !this.own.includes(name) && name !== BLANK) : [];
    const places = [...(this.own ?? []).filter((name) => name !== BLANK && !used.includes(name)), ...(canAdd ? [ADDED] : [])];
    this.#places = new Map([...this.#places].filter(([name, place]) => newcomers.includes(name) && places.includes(place)));
    const focused = this.element.contains(document.activeElement) && document.activeElement.name;
    fill(this.element, newcomers.map((name) => this.#question(name, places)));
    this.element.querySelector(`[name="${focused}"]`)?.focus();
    return this.#places.size === newcomers.length;
  }

  #question(name, places) {
    const chosen = this.#places.get(name);
    const free = places.filter((place) => place === ADDED || place === chosen || ![...this.#places.values()].includes(place));
    const option = (place) => el("option", { value: place, selected: place === chosen }, place === ADDED ? "A further colour" : `In place of ${place}`);
    const onchange = ({ target }) => {
      this.#places.set(name, target.value);
      this.onchange();
    };
    const select = el("select", { name, onchange }, el("option", { value: "" }, "Choose…"), free.map(option));
    return el("label.field", {}, el("span", {}, `${capitalized(name)} is not on your board. Where does it go?`), select);
  }
}
