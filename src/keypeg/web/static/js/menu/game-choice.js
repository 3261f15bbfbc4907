// The part of a form in which the game and its rules are chosen. It is folded away until it is wanted.

import { withAllowed } from "../allowed.js";
import { GameChooser } from "../chooser.js";
import { el, fill, icon } from "../dom.js";

export class GameChoice {
  /** The name of what is chosen, which shows while the fields are folded. */
  #name = el("b");

  /** @param {{chosen: unknown, onchange: () => void, byLevel?: boolean}} options */
  constructor(options) {
    this.chooser = new GameChooser({ terms: true, ...options });
    const label = el("span", {}, el("span.small.muted", {}, "Game and rules "), this.#name);
    const summary = el("summary", {}, label, icon("next"));
    this.element = el("details.more", { open: Boolean(this.chooser.fault) }, summary, this.chooser.element);
  }

  /**
   * Name what is chosen, with the guesses that it allows.
   * @param {string} title
   */
  label(title = this.chooser.title) {
    fill(this.#name, withAllowed(title, this.chooser.allowed));
  }

  /** Whether the choices make a game. If they do not, the reason is brought into sight. */
  check() {
    const { fault, problem } = this.chooser;
    if (!fault) return true;
    this.element.open = true;
    problem.scrollIntoView({ block: "nearest" });
    return false;
  }
}
