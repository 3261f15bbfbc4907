// The player's keys and taps, from the row editor and the scorer to a move.

/** @import { KeyPress } from "../keys.js" */
/** @import { Row } from "../pegs.js" */
/** @import { Move, State } from "./state.js" */

import { describeAnswer } from "../answers.js";
import { announce } from "../dom.js";
import { RowEditor } from "../editor.js";
import { isOnControl, isPlainKey, isWritten } from "../keys.js";
import { describeRow, emptyRow, toRow } from "../pegs.js";
import { Scorer } from "../scorer.js";
import { botOf } from "./room.js";
import { automaticTurn, entering } from "./state.js";

// An Enter this soon after a move, with nothing entered in between, is the same press twice.
const BOUNCE_MS = 700;

/**
 * @typedef {object} Handlers
 * @property {() => void} onedit
 * @property {(move: Move) => void} onmove
 * @property {(text: string) => void} onrefuse
 * @property {() => void} onhint
 */

export class Input {
  /** @type {string[]} Keys that were typed ahead, while the page waited for the server. */
  #ahead = [];
  /** @type {number | null} The index of the row that was copied last. */
  #copied = null;
  /** @type {number | null} When the last move was made or answered. Null once anything has been entered since. */
  #movedAt = null;

  /**
   * @param {Readonly<State>} state
   * @param {Handlers} handlers
   * @param {AbortSignal} signal
   */
  constructor(state, handlers, signal) {
    this.state = state;
    this.handlers = handlers;
    const events = {
      onchange: () => {
        this.#movedAt = null;
        handlers.onedit();
      },
      onconfirm: () => this.#isBounce() || this.confirm(),
      onrefuse: handlers.onrefuse,
    };
    this.editor = new RowEditor(state.room.board, events);
    this.scorer = new Scorer(state.room.board, events);
    this.scorer.show(botOf(state.room)?.pending ?? null);
    // At one device, the other player's move has only just been made.
    if (state.room.together) this.#movedAt = performance.now();
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  confirm() {
    const { editor, scorer, state } = this;
    const kind = entering(state);
    if (!kind || (state.queue.length && this.#movedAt !== null)) return;
    const { fault } = kind === "score" ? scorer : editor;
    if (fault) return this.handlers.onrefuse(fault);
    /** @type {Move} */
    const move = kind === "score" ? { kind, answer: scorer.answer } : { kind, row: [...editor.row] };
    if (kind === "guess") editor.next();
    if (kind === "hide") editor.set(emptyRow(state.room.board));
    this.#copied = null;
    this.#movedAt = performance.now();
    this.handlers.onmove(move);
  }

  /** @param {number} index */
  copy(index) {
    const { board, you } = this.state.room;
    if (!you || entering(this.state) !== "guess") return;
    const [clue, row] = [you.clues[index], toRow(you.clues[index].guess, board)];
    this.#copied = index;
    this.editor.set(row);
    announce(`Copied row ${index + 1}: ${describeRow(row, board)}. It had ${describeAnswer(clue, board)}.`);
  }

  /** A move has been played, here or elsewhere. It counts as an edit, since the score starts afresh. */
  advanced() {
    const untouched = this.#movedAt !== null;
    this.scorer.show(botOf(this.state.room)?.pending ?? null);
    this.scorer.set(null);
    this.#movedAt = untouched ? performance.now() : null;
  }

  /**
   * A move was not played. Its row comes back, unless the player has begun another. Returns whether it did.
   * @param {Row | undefined} row
   */
  takeBack(row) {
    const begun = this.editor.row.some((color, at) => color !== null && !this.editor.held[at]);
    if (row && !begun) this.editor.set(row);
    // A refused score stays on show, and the next key starts another.
    this.scorer.set(this.scorer.answer);
    this.#movedAt = null;
    // The keys were typed for a turn that has not come.
    this.#ahead = [];
    return !begun;
  }

  /** Act on the keys that were typed ahead, as far as the controls now take them. */
  resume() {
    if (!entering(this.state) && !this.#awaitsServer()) this.#ahead = [];
    while (this.#ahead.length && entering(this.state)) {
      this.#act({ key: this.#ahead.shift() ?? "", target: document.body, preventDefault() {} });
    }
  }

  #awaitsServer() {
    return this.state.queue.length > 0 || automaticTurn(this.state) !== null;
  }

  /** A row that has not been touched since the last move cannot be meant, but an answer of no key pegs can. */
  #isBounce() {
    if (this.#movedAt === null) return false;
    return entering(this.state) !== "score" || performance.now() - this.#movedAt < BOUNCE_MS;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key } = event;
    if (!isPlainKey(event)) return;
    if (entering(this.state)) return this.#act(event);
    // An Enter with no key before it is the last one bouncing.
    const confirms = key === "Enter" && !isOnControl(event) && (this.#ahead.at(-1) ?? key) !== key;
    if (!this.#awaitsServer() || !(confirms || isWritten(key) || /^(Backspace|Delete|Arrow)/.test(key))) return;
    event.preventDefault();
    this.#ahead.push(key);
  }

  /** @param {KeyPress} event */
  #act(event) {
    const kind = entering(this.state);
    if ((kind === "score" ? this.scorer : this.editor).press(event) || kind !== "guess") return;
    const rows = this.state.room.you?.clues.length ?? 0;
    const by = event.key === "ArrowUp" ? -1 : event.key === "ArrowDown" && this.#copied !== null ? 1 : 0;
    if (event.key === "?" && !this.state.queue.length) this.handlers.onhint();
    if (!by || !rows) return;
    event.preventDefault();
    this.copy(Math.min(Math.max((this.#copied ?? rows) + by, 0), rows - 1));
  }
}
