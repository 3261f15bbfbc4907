// The form that starts a game against the AI: Play, and below it what can be chosen.

/** @import { Board } from "../pegs.js" */
/** @import { Terms } from "../table/room.js" */

import { failure, get } from "../api.js";
import { el, fill, icon, segmented } from "../dom.js";
import { form, problemLine } from "../forms.js";
import { recall, remember } from "../memory.js";
import { option, titles } from "../options.js";
import { shownName } from "../pegs.js";
import { openRoom } from "../table/room.js";
import { GameChoice } from "./game-choice.js";

const ALONE =
  "When you guess alone, the level picks the board. Beginner repeats no colour, and Dodger never settles on a code.";
const SLOW_MS = 300;

/** @type {Record<string, object | undefined>} Stored choices without `game` name their board like this. */
const STORED_BOARDS = {
  level: { edition: "level" },
  "4x6": { edition: "classic" },
  "5x8": { edition: "super" },
  "4x8": { edition: "custom", pegs: "4", colors: "8" },
};

function remembered() {
  const stored = /** @type {Record<string, unknown>} */ (recall("choices", {}));
  const { mode, level, game, board = "level", pegs, colors, repeats, limit } = stored;
  return {
    mode: option("modes", mode)?.name ?? "you-guess",
    level: option("levels", level)?.name ?? "amateur",
    game: game ?? STORED_BOARDS[String(board)] ?? { edition: "custom", pegs, colors, repeats, limit },
  };
}

export class NewGameForm {
  problem = problemLine();
  #summary = el("small");
  #challenge = el("p.challenge.small", { "aria-live": "polite" });
  #character = el("p.small.muted");
  #asking = new AbortController();

  /** @param {(board: Board) => void} onboard It follows every choice that makes a game. */
  constructor(onboard) {
    const { game, ...choices } = remembered();
    this.choices = choices;
    this.onboard = onboard;
    this.game = new GameChoice({ chosen: game, onchange: () => this.#choose({}), byLevel: true });
    const label = el("span", {}, el("b", {}, "Play"), " ", this.#summary);
    const modes = segmented("Mode", titles("modes"), choices.mode, (mode) => this.#choose({ mode }));
    const levels = segmented("Level", titles("levels"), choices.level, (level) => this.#choose({ level }));
    this.element = form(
      () => this.#play(),
      this.problem,
      el("div.launch", {}, el("button.button.primary.play", {}, label, icon("next"))),
      this.#challenge,
      this.problem,
      modes,
      el("div.levels", {}, levels, this.#character),
      this.game.element,
    );
    this.element.classList.add("card", "new-game");
    this.element.ariaLabel = "New game";
    this.#choose({});
  }

  async #play() {
    const { mode, level } = this.choices;
    if (this.game.check()) await openRoom({ way: mode, level, ...this.game.chooser.request });
  }

  /** @param {{mode?: string, level?: string}} changes */
  async #choose(changes) {
    const { chooser } = this.game;
    const { mode, level } = Object.assign(this.choices, changes);
    const chosen = `${option("modes", mode)?.title} · ${option("levels", level)?.title}`;
    remember("choices", { mode, level, game: chooser.chosen });
    fill(this.#character, mode === "you-guess" ? ALONE : option("levels", level)?.summary);
    fill(this.#summary, chosen);
    this.game.label();
    fill(this.problem);
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    if (!this.game.check()) return fill(this.#challenge, "Those choices make no game yet: see below.");

    const waiting = mode === "ai-guesses" && "Working out the AI’s longest game…";
    const slow = setTimeout(() => signal.aborted || fill(this.#challenge, waiting), SLOW_MS);
    /** @type {Promise<Terms>} */
    const asked = get("/api/terms", { mode, level, ...chooser.request }, { signal });
    const terms = await asked.catch(failure);
    clearTimeout(slow);
    if (signal.aborted) return;
    if (terms instanceof Error) return this.#refuse(terms.message);
    chooser.suggestLimit(terms.limit);
    fill(this.#challenge, terms.challenge);
    fill(this.#summary, `${chosen} · ${shownName(terms.name)}`);
    this.game.label(shownName(terms.name));
    this.onboard(terms.board);
  }

  /**
   * Said beside the fields while they are open, since on a phone the top of the form is then out of sight.
   * @param {string} reason
   */
  #refuse(reason) {
    const { chooser, element } = this.game;
    chooser.suggestLimit(null);
    fill(this.#challenge);
    fill(element.open ? chooser.problem : this.problem, reason).scrollIntoView({ block: "nearest" });
  }
}
