// The wooden board. It takes state and emits events, and knows no rule of the game.

import { answerKeys, keysAcross, shapeOf, wins } from "./answers.js";
import { el, fill, icon, range } from "./dom.js";
import { keepFocus } from "./keys.js";
import { emptyRow, hole, markHole, nouns, pegRow } from "./pegs.js";

/**
 * `draw(state)` shows:
 *   clues    the played rows; one whose guess is null shows its answer alone
 *   sent     the rows after them that are waiting for their answers
 *   current  the next row: {holes, locks} from a RowEditor, or {guess}, or {} while it is awaited
 *   length   the rows that the board has; those not yet played show empty holes
 *   secret   {code} or {holes} in the open, or {} under the shield; none for a board with no shield
 * With `onrow`, each played row is a button that calls `onrow(index)`; `rowAction` names it.
 */
export class BoardView {
  #drawn = null;

  constructor(board, { label, onrow = null, rowAction = "Copy" }) {
    Object.assign(this, { board, onrow, rowAction });
    this.code = el("span.code");
    const hidden = { role: "img", "aria-label": `The hidden ${nouns(board).code}` };
    this.shield = el("span.shield", hidden, range(board.pegs).map(() => el("i")));
    this.top = el("div.row.top", {}, el("span.number", {}, icon("lock")), el("span.vault", {}, this.code, this.shield));
    this.rows = el("ol.rows");
    const frame = el("div.board.wood", { "data-answers": shapeOf(board).name }, this.top, this.rows);
    this.element = el("section.board-space", { "aria-label": label, ...boardSizes(board) }, frame);
  }

  draw({ clues, sent = [], current = null, length = 0, secret = null }) {
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    const rows = clues.map((clue, index) => this.#played(clue, index));
    if (this.#drawn !== null && clues.length > this.#drawn) rows.at(-1).classList.add("fresh");
    this.#drawn = clues.length;
    for (const row of sent) rows.push(this.#row("sent", rows.length, pegRow(row, this.board)));
    if (current) rows.push(this.#current(current, rows.length));
    while (rows.length < length) rows.push(this.#unplayed(rows.length));
    fill(this.rows, rows);
    this.#drawSecret(secret);
    if (focused && focused.isConnected) focused.focus({ preventScroll: true });
  }

  /** Draw attention to the rows with these numbers, from 1. */
  mark(numbers) {
    [...this.rows.children].forEach((row, index) => row.classList.toggle("marked", numbers.includes(index + 1)));
  }

  /** Show the answer of the current row alone, as it is being given. */
  score(answer) {
    const keys = answerKeys(answer, this.board);
    keys.ariaHidden = true;
    this.rows.querySelector(".current .keys")?.replaceWith(keys);
    this.rows.querySelectorAll(".current .hole").forEach((own, at) => markHole(own, own.querySelector(".peg") && answer.marks?.[at]));
  }

  /** Show that the current row was refused. */
  shake() {
    const row = this.element.querySelector(".row.current");
    row?.classList.add("refused");
    row?.addEventListener("animationend", () => row.classList.remove("refused"), { once: true });
  }

  /** Bring the row in play into view, clear of `dock`, which on a phone floats over the board. */
  reveal(dock) {
    const row = this.element.querySelector(".row.current") ?? this.element.querySelector(".row.sent");
    if (!row) return;
    const floating = getComputedStyle(dock).bottom === "0px";
    const below = (floating ? dock.offsetHeight : 0) + 12;
    const above = Math.max(0, Math.min(64, innerHeight - below - row.offsetHeight));
    row.style.scrollMargin = `${above}px 0 ${below}px`;
    row.scrollIntoView({ block: "nearest" });
  }

  #drawSecret(secret) {
    this.top.hidden = !secret;
    const open = secret?.holes ?? (secret?.code && pegRow(secret.code, this.board));
    fill(this.code, open || this.#holes());
    this.top.classList.toggle("open", Boolean(open));
    this.top.classList.toggle("current", Boolean(secret?.holes));
    this.shield.ariaHidden = Boolean(open);
  }

  #played(clue, index) {
    const label = `${this.rowAction} row ${index + 1}`;
    const action = { type: "button", "aria-label": label, title: label, onmousedown: keepFocus };
    const number = this.onrow
      ? el("button.number", { ...action, onclick: () => this.onrow(index) }, index + 1)
      : el("span.number", {}, index + 1);
    const pegs = pegRow(clue.guess ?? emptyRow(this.board), this.board, clue.marks);
    return el(`li.row.played.${wins(clue, this.board) ? "won" : ""}`, {}, number, pegs, answerKeys(clue, this.board));
  }

  #current({ holes, locks, guess }, index) {
    const pegs = holes ?? (guess ? pegRow(guess, this.board) : this.#holes());
    return this.#row(holes ? "current" : guess ? "current.arriving" : "current.waiting", index, pegs, locks);
  }

  #row(kind, index, pegs, locks = null) {
    return el(`li.row.${kind}`, {}, el("span.number", {}, index + 1), pegs, answerKeys(null, this.board), locks);
  }

  #unplayed(index) {
    const number = el("span.number", { "data-number": index + 1 });
    return el("li.row.unplayed", { "aria-hidden": true }, number, this.#holes(), answerKeys(null, this.board));
  }

  #holes() {
    return el("span.pegs", {}, range(this.board.pegs).map(() => hole(null, this.board)));
  }
}

/** The CSS variables from which a board's width follows. */
export function boardSizes(board) {
  return { "--pegs": board.pegs, "--across": keysAcross(board) };
}
