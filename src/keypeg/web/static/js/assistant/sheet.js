// The score sheet: a board and its clues. It is kept in the browser, and every change can be undone.

import { allowedOn } from "../allowed.js";
import { wins } from "../answers.js";
import { positionAddress } from "./address.js";
import { storedSheet, storeSheet } from "./stored.js";

export class Sheet {
  /** @type {import("./stored.js").SheetState} */
  state = storedSheet();
  #past = [];

  /** `onchange(news)` follows every change, here or in another tab. */
  constructor(onchange) {
    this.onchange = onchange;
    addEventListener("storage", ({ key }) => {
      if (!key?.endsWith(".assistant")) return;
      const theirs = storedSheet();
      if (JSON.stringify(theirs) !== JSON.stringify(this.state)) this.change(theirs, "Another tab changed the rows.");
    });
  }

  get board() {
    return this.state.board;
  }

  get clues() {
    return this.state.clues;
  }

  get won() {
    return this.clues.length > 0 && wins(this.clues.at(-1), this.board);
  }

  get undoable() {
    return this.#past.length > 0;
  }

  get allowed() {
    return allowedOn(this.state, this.board);
  }

  /** What a hint has to know of the real game's terms. */
  get terms() {
    const left = this.state.limit - this.clues.length;
    return { ...this.allowed, guesses_left: left > 0 ? left : null };
  }

  address(route = "", parameters = {}) {
    return positionAddress(this.board, this.clues, route, parameters);
  }

  change(changes, news) {
    this.#past.push(this.state);
    this.#become({ ...this.state, ...changes }, news);
  }

  undo() {
    this.#become(this.#past.pop(), "The last change is undone.");
  }

  #become(state, news) {
    this.state = state;
    storeSheet(state);
    this.onchange(news);
  }
}

/** A full row as the sheet holds it. Every symbol here is one character, or one letter. */
export const spelled = (row, board) => row.map((color) => board.symbols[color]).join("");

/** Why `board` allows no such guess, or null. A word that the list lacks may be allowed in the real game. */
export function forbidden(row, board) {
  if (board.words) return null;
  if (!board.repeats && new Set(row).size < row.length) return "On this board a colour may be used only once in a row.";
  return board.leading_zero === false && board.symbols[row[0]] === "0" ? "On this board no row starts with 0." : null;
}
