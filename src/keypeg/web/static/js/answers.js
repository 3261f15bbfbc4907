// A guess's answer: what it consists of under each rule, and how it is said, drawn and sent.

/** @import { Board, Mark, Row } from "./pegs.js" */

import { el, range } from "./dom.js";
import { emptyRow, hole, keyPeg, nouns, pegRow } from "./pegs.js";

/**
 * @typedef {object} Answer
 * @property {number} exact
 * @property {number} near Under total-only, everything in common, unless the guess wins.
 * @property {Mark[]} [marks] Under per-peg, one for each position.
 */

/** @typedef {Answer & {guess: string | Row | null}} Clue A guess is null while its colours are private. */

/** @typedef {Mark | "common"} Kind A kind of key peg. */

/**
 * @typedef {object} Shape What an answer consists of. No other script knows one shape from another.
 * @property {string} name
 * @property {Kind[]} kinds Its key pegs, in the order in which their counts are said and typed.
 * @property {boolean} marked Whether each position gets its own key peg.
 * @property {string[]} example Keys that type an answer.
 * @property {string} typing What those keys are, in words.
 * @property {(answer: Answer) => object} fields The answer as the server takes it.
 */

/** @type {Record<NonNullable<Board["shape"]>, Shape>} */
const SHAPES = {
  counts: {
    name: "counts",
    kinds: ["exact", "near"],
    marked: false,
    example: ["2", "1"],
    typing: "two digits: exact, then near",
    fields: ({ exact, near }) => ({ exact, near }),
  },
  marks: {
    name: "marks",
    kinds: ["exact", "near", "miss"],
    marked: true,
    example: ["E", "N", "M"],
    typing: "E for exact, N for near or M for miss, one for each position",
    fields: ({ marks }) => ({ marks }),
  },
  exact: {
    name: "exact",
    kinds: ["exact"],
    marked: false,
    example: ["2"],
    typing: "a number: how many are exact",
    fields: ({ exact }) => ({ exact }),
  },
  total: {
    name: "total",
    kinds: ["common"],
    marked: false,
    example: ["3"],
    typing: "a number: how many are in common",
    fields: ({ exact, near }) => (exact ? { exact, near } : { total: near }),
  },
};

/** @type {Record<Kind, string>} */
export const KIND_NAMES = { exact: "Exact", near: "Near", miss: "Miss", common: "In common" };

// With more pegs than this, key pegs would be too small to count, so they are given as figures.
const MOST_COUNTED = 6;

/** @param {Pick<Board, "shape">} board */
export const shapeOf = (board) => SHAPES[board.shape ?? "counts"];

/** @type {(answer: Answer, board: Board) => boolean} */
export const wins = (answer, board) => answer.exact === board.pegs;

/**
 * Whether the counts tell of a win. An anagram has everything in common too, so that count does not.
 * @param {Board} board
 */
export const countsTellWin = (board) => shapeOf(board).kinds.includes("exact");

/**
 * Whether this answer proves that none of its guess's colours is in the code.
 * @type {(answer: Answer, board: Board) => boolean}
 */
export const rulesOutAll = ({ exact, near }, board) =>
  exact + near === 0 && shapeOf(board).kinds.some((kind) => kind !== "exact");

/** @type {(answer: Answer, kind: Kind) => number} */
const count = ({ exact, near }, kind) => (kind === "exact" ? exact : kind === "near" ? near : exact + near);

/**
 * An answer's numbers, one for each kind of key peg. Marks have none.
 * @type {(answer: Answer, board: Board) => number[]}
 */
export function countsOf(answer, board) {
  const { kinds, marked } = shapeOf(board);
  return marked ? [] : kinds.map((kind) => count(answer, kind));
}

/**
 * The answer with these numbers. Any that are left out are 0.
 * @type {(counts: number[], board: Board) => Answer}
 */
export function fromCounts(counts, board) {
  const answer = { exact: 0, near: 0 };
  shapeOf(board).kinds.forEach((kind, at) => (answer[kind === "exact" ? kind : "near"] = counts[at] ?? 0));
  return answer;
}

/**
 * The answer with these marks. Any that are left out are misses.
 * @type {(given: Mark[], board: Board) => Answer}
 */
export function fromMarks(given, board) {
  const marks = range(board.pegs).map((at) => given[at] ?? "miss");
  const [exact, near] = ["exact", "near"].map((kind) => marks.filter((mark) => mark === kind).length);
  return { exact, near, marks };
}

/**
 * The same key pegs as an answer on the board `to`, or null if they do not say enough for its rule.
 * @type {(answer: Answer, from: Board, to: Board) => Answer | null}
 */
export function answerUnder(answer, from, to) {
  const { exact, near, marks } = answer;
  const [old, shape, won] = [shapeOf(from), shapeOf(to), wins(answer, from)];
  if (shape.marked) return marks || won ? fromMarks(marks ?? Array(to.pegs).fill("exact"), to) : null;
  if (won) return { exact, near };
  if (old.kinds.length < shape.kinds.length) return null;
  // A single number stays that number, whatever the new rule takes it for.
  return fromCounts(countsOf(answer, old.kinds.length === 1 ? from : to), to);
}

/**
 * The key pegs that an answer shows, as [kind, count].
 * @type {(answer: Answer, board: Board) => [Kind, number][]}
 */
function tally(answer, board) {
  if (wins(answer, board) && !countsTellWin(board)) return [["exact", board.pegs]];
  return countsOf(answer, board).map((number, at) => [shapeOf(board).kinds[at], number]);
}

/**
 * "1 exact, 2 near", "3 in common", or "miss, near, exact".
 * @type {(answer: Answer, board: Board) => string}
 */
export function describeAnswer(answer, board) {
  if (wins(answer, board) && !countsTellWin(board)) return `the ${nouns(board).code} itself`;
  const counts = tally(answer, board).map(([kind, number]) => `${number} ${KIND_NAMES[kind].toLowerCase()}`);
  return (answer.marks ?? counts).join(", ");
}

/**
 * An answer as it stands in an address: "1-2", or "mne" for marks.
 * @param {Answer} answer
 */
export const answerSlug = ({ exact, near, marks }) => marks?.map((mark) => mark[0]).join("") ?? `${exact}-${near}`;

/**
 * The key pegs that differ between two answers. A black for a white is one.
 * @type {(given: Answer, mended: Answer) => number}
 */
export function slips(given, mended) {
  if (given.marks) return given.marks.filter((mark, at) => mark !== mended.marks?.[at]).length;
  const [exact, near] = [given.exact - mended.exact, given.near - mended.near];
  return Math.max(...[exact, near, exact + near].map(Math.abs));
}

/**
 * How many key holes stand side by side on this board. Marks sit on the pegs, and need no room.
 * @param {Board} board
 */
export function keysAcross(board) {
  if (shapeOf(board).marked) return 0;
  return board.pegs > MOST_COUNTED ? 3 : Math.ceil(board.pegs / 2);
}

/**
 * An answer's key pegs, or with null the empty plate. Counts come black first, and marks in order.
 * @type {(answer: Answer | null, board: Board) => HTMLElement}
 */
export function answerKeys(answer, board) {
  const named = answer ? { role: "img", "aria-label": describeAnswer(answer, board) } : { "aria-hidden": true };
  /** @param {Kind[]} kinds */
  const plate = (kinds) => range(board.pegs).map((at) => keyPeg(kinds[at] ?? "miss"));
  if (shapeOf(board).marked) {
    return el("span.keys.in-order", { ...named, "--across": board.pegs }, plate(answer?.marks ?? []));
  }
  const counts = tally(answer ?? { exact: 0, near: 0 }, board);
  if (board.pegs > MOST_COUNTED) {
    const figures = counts.map(([kind, number]) => [keyPeg(answer ? kind : "miss"), el("b", {}, answer && number)]);
    return el("span.keys.tally", named, figures);
  }
  const kinds = counts.flatMap(([kind, number]) => range(number).map(() => kind));
  return el("span.keys", { ...named, "--across": keysAcross(board) }, plate(kinds));
}

/**
 * A guess with its answer.
 * @type {(clue: Clue, board: Board) => HTMLElement}
 */
export function clueRow(clue, board) {
  const pegs = pegRow(clue.guess ?? emptyRow(board), board, clue.marks);
  return el("span.clue", {}, pegs, !clue.marks && answerKeys(clue, board));
}

/**
 * The rows with these numbers, from 1, in small: for a phone, where the board may be out of sight.
 * @type {(numbers: number[], clues: Clue[], board: Board) => HTMLElement | false}
 */
export function quotedRows(numbers, clues, board) {
  const known = numbers.filter((number) => clues[number - 1]);
  const rows = known.map((number) => el("li", {}, el("b", {}, number), clueRow(clues[number - 1], board)));
  return rows.length > 0 && el("ol.quoted", { "aria-label": "Your rows", "--pegs": board.pegs, tabindex: 0 }, rows);
}

/**
 * What each kind of key peg means on this board.
 * @param {Board} board
 */
export function legend(board) {
  const { code, color, peg } = nouns(board);
  const { kinds, marked } = shapeOf(board);
  const meanings = {
    exact: `Right ${color}, right position.`,
    near: `Right ${color}, wrong position.${board.rule === "loose" ? " Every copy of it counts." : ""}`,
    miss: `Not in the ${code}, or not that often.`,
    common: `A ${peg} that the ${code} has too, in any position.`,
  };
  const items = kinds.map((kind, at) => {
    const sample = board.words && marked ? hole(at % board.colors, board, kind) : keyPeg(kind);
    return el("li", {}, sample, el("span", {}, el("b", {}, `${KIND_NAMES[kind]}.`), " ", meanings[kind]));
  });
  return el("ul.legend", {}, items);
}
