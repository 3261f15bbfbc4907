// The part of a form in which the game and its rules are chosen. It is folded away until it is wanted.

import { GameChooser } from "../chooser.js";
import { el, icon } from "../dom.js";

export class GameChoice {
  /** The name of what is chosen, which shows while the fields are folded. */
  name = el("b");

  /** @param {{chosen: unknown, onchange: () => void, byLevel?: boolean}} options */
  constructor(options) {
    this.chooser = new GameChooser({ limit: true, strict: true, ...options });
    const label = el("span", {}, el("span.small.muted", {}, "Game and rules "), this.name);
    const summary = el("summary", {}, label, icon("next"));
    this.element = el("details.more", { open: Boolean(this.chooser.fault) }, summary, this.chooser.element);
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
