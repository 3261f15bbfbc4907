// The ways in which rows that were entered on one board can be taken to another.

import { answerUnder } from "../answers.js";
import { toRow } from "../pegs.js";
import { looksOf } from "./colors.js";
import { forbidden, spelled } from "./sheet.js";

/**
 * @typedef {object} Carrying
 * @property {"keep" | "repaint"} name Whether a peg keeps its colour, or its place among the colours.
 * @property {number[]} colors For each old colour, its number on the new board, or -1.
 * @property {import("../answers.js").Clue[]} clues The rows that are valid on the new board.
 * @property {number[]} dropped The numbers of the others, from 1.
 */

/** @returns {Carrying[]} "keep" first, and then "repaint" if that gives other rows. */
export function carryings(clues, from, to) {
  if (from.pegs !== to.pegs || Boolean(from.words) !== Boolean(to.words)) return [];
  const keep = carried("keep", clues, from, to, looksOf(from).map((look) => looksOf(to).indexOf(look)));
  if (to.words) return [keep];
  // An empty hole is never repainted as a colour, nor a colour as an empty hole.
  const place = (symbol, color) => (symbol === "_" ? to.symbols.indexOf("_") : (to.symbols[color] ?? "_") === "_" ? -1 : color);
  const repaint = carried("repaint", clues, from, to, from.symbols.map(place));
  return JSON.stringify(repaint.clues) === JSON.stringify(keep.clues) ? [keep] : [keep, repaint];
}

function carried(name, clues, from, to, colors) {
  const moved = clues.map((clue) => {
    const row = toRow(clue.guess, from).map((color) => colors[color]);
    const answer = answerUnder(clue, from, to);
    return answer && !row.includes(-1) && !forbidden(row, to) ? { guess: spelled(row, to), ...answer } : null;
  });
  return { name, colors, clues: moved.filter(Boolean), dropped: moved.flatMap((clue, index) => (clue ? [] : [index + 1])) };
}
