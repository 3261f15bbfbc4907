// The score sheet: a board and its clues. It is kept in the browser, and every change can be undone.

import { allowedOn } from "../allowed.js";
import { shapeOf } from "../answers.js";
import { positionAddress } from "./address.js";
import { BLANK } from "./colors.js";
import { isWon } from "./several.js";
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
    return isWon(this.clues, this.board);
  }

  get shown() {
    return this.state.shown;
  }

  /** The rows of every board. Most games have one. */
  get boards() {
    return this.state.others.toSpliced(this.shown, 0, this.clues);
  }

  get limit() {
    return this.state.limit ?? usualLimit(this.board, this.state.list, this.boards.length);
  }

  get undoable() {
    return this.#past.length > 0;
  }

  get allowed() {
    return allowedOn(this.state, this.board);
  }

  /** What a hint has to know of the real game's terms. */
  get terms() {
    const left = this.limit - this.clues.length;
    return { ...this.allowed, guesses_left: left > 0 ? left : null };
  }

  address(route = "", parameters = {}, boards = [this.clues]) {
    const without = (this.board.words && this.state.rejected.join(",")) || null;
    return positionAddress(this.board, boards, route, { without, ...parameters });
  }

  /** Turning to another board changes no row, so it is nothing to undo. */
  show(index) {
    this.#become({ ...this.state, ...showing(this.boards, index) }, `Board ${index + 1}.`);
  }

  change(changes, news) {
    this.#past.push(this.state);
    const state = { ...this.state, ...changes };
    const paints = new Set([...(state.board.names ?? []), ...(this.board.names ?? []), ...state.paints]);
    paints.delete(BLANK);
    this.#become({ ...state, paints: [...paints] }, news);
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

/** The part of a sheet's state that holds these boards' rows. */
export const showing = (boards, shown = 0) => ({ clues: boards[shown], others: boards.toSpliced(shown, 1), shown });

/** The word game has six guesses, and one more for each further board. */
export const usualLimit = (board, list, boards) => (board.words && !list && shapeOf(board).marked ? 5 + boards : null);

/** A full row as the sheet holds it. Every symbol here is one character, or one letter. */
export const spelled = (row, board) => row.map((color) => board.symbols[color]).join("");

/** Why `board` allows no such guess, or null. A word that the list lacks may be allowed in the real game. */
export function forbidden(row, board) {
  if (board.words) return null;
  if (!board.repeats && new Set(row).size < row.length) return "On this board a colour may be used only once in a row.";
  return board.leading_zero === false && board.symbols[row[0]] === "0" ? "On this board no row starts with 0." : null;
}
