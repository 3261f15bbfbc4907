// Where the server answers for a board, and for a position on it.

import { answerSlug } from "../answers.js";
import { hasOwnPaints } from "./colors.js";

/** For pasting, which needs the person's own colours. */
export const boardAddress = (board) => address(board, board.names, "");

/** For the position after the clues of each of `boards`. `route` is "", or one such as "/hint". */
export function positionAddress(board, boards, route = "", parameters = {}) {
  // People speak of the digits of a lock, not of their colours.
  const digits = board.symbols.includes("0") && !hasOwnPaints(board);
  const rows = boards.map((clues) => clues.map((clue) => `${encodeURIComponent(clue.guess)}-${answerSlug(clue)}`).join(",") || "-");
  return address(board, digits ? board.symbols : board.names, `/${rows.join(";")}${route}`, parameters);
}

function address(board, colors, rest, parameters = {}) {
  const { pegs, repeats, words, rule = "counts", secrets, leading_zero: zero, symbols } = board;
  const terms = { rule, secrets, leading_zero: zero, words, symbols: words ? null : symbols.join(","), ...parameters };
  const query = new URLSearchParams(Object.entries(terms).filter(([, value]) => value !== null && value !== undefined));
  const game = `${words ? "word" : `${pegs}x${board.colors}`}${repeats ? "" : "-no-repeats"}`;
  return `/api/assistant/${game}/${words ? "-" : colors.join(",")}${rest}?${query}`;
}
