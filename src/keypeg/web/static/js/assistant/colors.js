// The colours of the person's own pegs. A board's `names` has one for each of its symbols.

import { COLOR_NAMES } from "../pegs.js";

export const BLANK = "blank";

/** `board` in the first of `paints`, and then in the usual colours. Words need no paint. */
export function painted(board, paints = []) {
  if (board.words) return { ...board, names: undefined };
  const unused = [...new Set([...paints, ...COLOR_NAMES])].filter((name) => name !== BLANK);
  return { ...board, names: board.symbols.map((symbol) => (symbol === "_" ? BLANK : unused.shift())) };
}

export const hasOwnPaints = (board) => String(board.names) !== String(painted(board).names);

/** What each colour of `board` is to the eye: its paint, or its letter. */
export const looksOf = (board) => board.names ?? board.symbols;
