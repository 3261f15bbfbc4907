// Pegs, letter tiles, and rows of them.

import { counted, el } from "./dom.js";

/**
 * @typedef {object} Board What game this is, as the server gives it.
 * @property {number} pegs
 * @property {number} colors
 * @property {boolean} repeats Whether a guess may repeat a colour.
 * @property {string[]} symbols One for each colour. "_" is an empty hole that counts as a colour.
 * @property {string} [rule]
 * @property {"counts" | "marks" | "exact" | "total"} [shape] What an answer consists of.
 * @property {"any" | "distinct"} [secrets]
 * @property {boolean} [leading_zero]
 * @property {*} [words] Set in a word game, whose colours are letters.
 * @property {string[]} [names] One of COLOR_NAMES for each colour, in place of the usual order.
 *
 * @typedef {(number | null)[]} Row Colour numbers from 0, with null for a position not yet filled.
 * @typedef {"exact" | "near" | "miss"} Mark
 */

// The names and their order are those of notation/colors.py; a test holds the two together.
const PAINTS = {
  red: "#dc2f36", green: "#158a45", blue: "#2467e0", yellow: "#ffd426", orange: "#ff8a1e",
  purple: "#8b3fd6", white: "#f4f3ee", black: "#26262c", pink: "#ff9ccb", brown: "#6e3f1c",
  cyan: "#5fdcf5", grey: "#6d727b", lime: "#a8e02c", teal: "#087f80", navy: "#1b2a78",
  maroon: "#7d1230", olive: "#6f7412", magenta: "#d018a8", gold: "#cfa016", silver: "#bcc2cb",
  violet: "#c9a0ff", indigo: "#4b2aa8", turquoise: "#2cc9b0", beige: "#ecd9ae", coral: "#ff7f6e",
  mint: "#b4f7d2",
};
const SHAPES = 12;

export const COLOR_NAMES = Object.keys(PAINTS);

/** A board with the default symbols. */
export function plainBoard(pegs, colors, repeats = true) {
  const all = colors < 10 ? "123456789" : colors === 10 ? "0123456789" : "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return { pegs, colors, repeats, symbols: [...all.slice(0, colors)] };
}

/** A word game's board, for examples. */
export const WORD_BOARD = { ...plainBoard(5, 26), symbols: [..."abcdefghijklmnopqrstuvwxyz"], words: true };

// What the pages call an edition and a rule, by the server's short names. A test holds the two together.
const TITLES = {
  "4x7 with blanks": "With blanks", "5x8": "Super", "3x6, per-peg": "Children's", "4x10 without repeats": "Bulls and Cows",
  "per-peg": "a mark for each position", "exact-only": "only the exact count", "total-only": "only the count in common",
  loose: "every copy counts", counts: "exact and near counts",
};
const ENGLISH = "62f73d18"; // how the id of the word game's list starts

/** The server writes a size as 4x6, and the pages as 4×6. One within a game id stays. */
export const withTimes = (text) => text.replace(/(^|[^\w-])(\d+)x(\d+)(?![\w-])/g, "$1$2×$3");

/** The one name that a board has on every page. `title` is the server's name for it, alone or in a title. */
export function shownName(title) {
  const shown = (name) => TITLES[name] ?? withTimes(name.replace(/, ([a-z-]+)$/, (_, rule) => `, ${TITLES[rule] ?? rule}`));
  return title.split(" · ").map(shown).join(" · ");
}

/** The same for a board that the page holds: "4×6", "Super", or "5 letters, only the exact count". */
export function boardName(board) {
  const { pegs, colors, repeats, symbols, words, rule = "counts" } = board;
  if (String(words).startsWith(ENGLISH) && rule === "per-peg" && repeats && board.secrets !== "distinct") return "Word game";
  const size = words ? counted(pegs, "letter") : `${pegs}x${colors}`;
  const terms = [
    size + (repeats ? "" : " without repeats") + (symbols.includes("_") ? " with blanks" : ""),
    board.secrets === "distinct" && "distinct secrets",
    board.leading_zero === false && "no leading zero",
    rule !== (words ? "per-peg" : "counts") && rule,
  ];
  return shownName(terms.filter(Boolean).join(", "));
}

/** What sentences about this board call a code, a colour and a peg. */
export function nouns({ words }) {
  return words ? { code: "word", color: "letter", peg: "letter" } : { code: "code", color: "colour", peg: "peg" };
}

const isBlank = (color, board) => board.symbols[color] === "_";

const colorName = (color, board) => board.names?.[color] ?? COLOR_NAMES[color];

/** A letter as a tile shows it. One whose capital is two letters, as ß's is, stays small. */
function capital(letter) {
  const large = letter.toUpperCase();
  return large.length === letter.length ? large : letter;
}

/** The row that a code from the server spells. */
export function toRow(code, board) {
  const named = board.symbols.some((symbol) => [...symbol].length > 1);
  const symbols = board.words ? code.match(/\P{M}\p{M}*/gu) : named ? code.split(" ") : [...code];
  return symbols.map((symbol) => board.symbols.indexOf(symbol));
}

/** A full row as a code for the server. */
export const toCode = (row, board) => row.map((color) => board.symbols[color]).join(board.words ? "" : " ");

/** A peg as a screen reader says it: "red 1". */
export function describePeg(color, board) {
  if (color === null) return "empty";
  if (isBlank(color, board)) return "blank";
  const [name, symbol] = [colorName(color, board), board.symbols[color]];
  if (board.words) return capital(symbol);
  return name === symbol.toLowerCase() ? name : `${name} ${symbol}`;
}

export const describeRow = (row, board) => row.map((color) => describePeg(color, board)).join(", ");

/** One glossy peg, or in a word game one tile. Its size is the CSS variable --peg. */
export function peg(color, board) {
  const symbol = board.symbols[color];
  if (board.words) return el("span.peg.tile", { "data-symbol": capital(symbol), "aria-hidden": true });
  if (isBlank(color, board)) return el("span.peg.blank", { "aria-hidden": true });
  const paint = PAINTS[colorName(color, board)] ?? PAINTS[COLOR_NAMES[color]];
  return el("span.peg", {
    "--paint": paint,
    "--print": isLight(paint) ? "#1c1510" : "#fff",
    "data-symbol": capital([...symbol][0]),
    "data-shape": color < SHAPES ? color : null,
    "aria-hidden": true,
  });
}

function isLight(paint) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(paint.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140;
}

/** One small key peg: "exact" is black, "near" white, "common" brass, and "miss" an empty hole. */
export const keyPeg = (kind) => el(`span.key.${kind}`, { "aria-hidden": true });

/** Give `hole` the mark that its peg earned, or with null take the mark away. */
export function markHole(hole, mark) {
  hole.querySelector(".socket")?.remove();
  hole.dataset.mark = mark ?? "";
  if (mark) hole.append(el("span.socket", {}, keyPeg(mark)));
  return hole;
}

/** A hole, with its peg and its mark if it has them. */
export function hole(color, board, mark = null) {
  return markHole(el(board.words ? "span.hole.square" : "span.hole", {}, color !== null && peg(color, board)), mark);
}

/** A row to look at, given as colour numbers or as a code from the server. */
export function pegRow(row, board, marks = null) {
  const colors = typeof row === "string" ? toRow(row, board) : row;
  const holes = colors.map((color, at) => hole(color, board, marks?.[at]));
  const said = colors.map((color, at) => describePeg(color, board) + (marks?.[at] ? ` ${marks[at]}` : ""));
  return el("span.pegs", { role: "img", "aria-label": said.join(", ") }, holes);
}

export const emptyRow = (board) => Array(board.pegs).fill(null);
