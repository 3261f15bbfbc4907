// Which guesses are allowed: any, those of hard mode, or in strict play only those that fit every clue.

/** @import { Board } from "./pegs.js" */

import { shapeOf } from "./answers.js";

/** @typedef {{strict?: boolean, hard?: boolean}} Allowed As the server and the browser's storage have it. */

export const ALLOWED = { any: "Any", hard: "Hard mode", strict: "Strict" };

export const DEMANDS = {
  any: "",
  hard: "Each guess has to use all that the clues have revealed.",
  strict: "Each guess has to fit every clue.",
};

/** @type {(allowed: Allowed) => keyof ALLOWED} */
export const choiceOf = ({ strict, hard }) => (strict ? "strict" : hard ? "hard" : "any");

/**
 * It goes without saying that any guess is allowed, so that has no title.
 * @param {Allowed} allowed
 */
export const allowedTitle = (allowed) => choiceOf(allowed) !== "any" && ALLOWED[choiceOf(allowed)];

/**
 * "Daily word · Hard mode".
 * @type {(title: string, allowed: Allowed) => string}
 */
export const withAllowed = (title, allowed) => [title, allowedTitle(allowed)].filter(Boolean).join(" · ");

/**
 * What holds on this board, since hard mode needs a mark for each peg. What goes without saying is left out.
 * @type {(allowed: Allowed, board: Pick<Board, "shape">) => Allowed}
 */
export const allowedOn = ({ strict, hard }, board) =>
  strict ? { strict } : hard && shapeOf(board).marked ? { hard } : {};
