// A game on several boards at once, as in Dordle and Quordle: each board's words, and which is on show.

/** @import { Board } from "../pegs.js" */
/** @import { Clue } from "#answers" */

import { wins } from "../answers.js";
import { counted, el } from "../dom.js";

export const MOST_BOARDS = 8;
const NAMED = 3;

/** @type {(clues: Clue[], board: Board) => boolean} */
export const isWon = (clues, board) => clues.length > 0 && wins(clues[clues.length - 1], board);

/**
 * The board to turn to once a row has been added: one that still waits for the marks of that guess,
 * or else the first that is unsolved.
 * @type {(boards: Clue[][], board: Board) => {index: number, guess: Clue["guess"]} | null}
 */
export function nextBoard(boards, board) {
  const [longest] = boards.toSorted((a, b) => b.length - a.length);
  const waiting = boards.findIndex((clues) => clues.length < longest.length && !isWon(clues, board));
  if (waiting >= 0) return { index: waiting, guess: longest[boards[waiting].length].guess };
  const index = boards.findIndex((clues) => !isWon(clues, board));
  return index < 0 ? null : { index, guess: null };
}

/**
 * A button for each board. `positions` are null until the server has counted, and `words` says
 * whether the likeliest may be named.
 * @param {{board: Board, boards: Clue[][], shown: number, show(index: number): void}} sheet
 * @param {{remaining: number, codes: string[]}[] | null} positions
 * @param {boolean} words
 */
export function boardButtons(sheet, positions, words) {
  return sheet.boards.map((clues, index) => {
    const { remaining = null, codes = [] } = positions?.[index] ?? {};
    const solved = isWon(clues, sheet.board) && remaining !== 0;
    const state = solved ? "solved" : remaining === null ? "…" : remaining ? counted(remaining, "word") : "none fits";
    const named = words && clues.length > 0 && codes.slice(0, NAMED).join(" ") + (codes.length > NAMED ? " …" : "");
    const attributes = { type: "button", "aria-pressed": index === sheet.shown, onclick: () => sheet.show(index) };
    return el("button", attributes, el("span", {}, el("b", {}, `Board ${index + 1}: `), state), el("small", {}, named));
  });
}
