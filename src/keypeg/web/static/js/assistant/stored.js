// What the browser keeps of the Assistant: the sheet, the row being entered, and the notes' name.

import { shapeOf } from "../answers.js";
import { counted } from "../dom.js";
import { recall, remember } from "../memory.js";
import { COLOR_NAMES, plainBoard, toRow } from "../pegs.js";
import { BLANK, hasOwnPaints, painted } from "./colors.js";

/**
 * @typedef {object} SheetState
 * @property {import("../pegs.js").Board} board
 * @property {import("../answers.js").Clue[]} clues Each guess is a code in the board's symbols.
 * @property {object | null} list The person's own word list, as wordfiles.js describes it.
 * @property {number | null} limit The guesses that the real game allows.
 * @property {boolean} strict Whether the real game allows only guesses that fit.
 * @property {boolean} hard Whether it is played in hard mode.
 * @property {boolean} pasted Whether the answers were read from text, and not given on labelled buttons.
 * @property {string[]} paints The person's colours in their order, kept while a board has no use for them.
 * @property {string[]} rejected Words that the real game does not accept.
 * @property {import("../answers.js").Clue[][]} others The rows of the other boards that are played at once.
 * @property {number} shown The place among them all of the board that `clues` are on.
 */

const VERSION = 2;
const USUAL = { clues: [], list: null, limit: null, strict: false, hard: false, pasted: false, paints: [], rejected: [], others: [], shown: 0 };

/** A board's name in the keys of what is stored. Unlike the name that is shown, it can never change. */
function storedName({ pegs, colors, repeats, symbols, words, rule = "counts", secrets, leading_zero: zero }) {
  const size = words ? counted(pegs, "letter") : `${pegs}×${colors}${symbols.includes("_") ? " with blanks" : ""}`;
  const terms = [!repeats && "no repeats", secrets === "distinct" && "distinct secrets", zero === false && "no leading zero"];
  return [size, ...terms, rule !== (words ? "per-peg" : "counts") && rule].filter(Boolean).join(", ");
}

/** Notes and drafts hold colour numbers, which mean something only on a board with the same paints. */
const keyOf = (board) => storedName(board) + (hasOwnPaints(board) ? ` in ${board.names.join(", ")}` : "");

export const notesName = (board) => `notes.assistant.${keyOf(board)}`;

/** @returns {SheetState} */
export function storedSheet() {
  const kept = recall("assistant", {});
  const state = kept.version === undefined ? fromVersion1(kept) : kept.version === VERSION && { ...USUAL, ...kept.state };
  return state && isWhole(state) ? state : { ...USUAL, board: painted(plainBoard(4, 6)) };
}

export const storeSheet = (state) => remember("assistant", { version: VERSION, state });

/** {row, answer}, or null. */
export function storedDraft(board) {
  const { board: key, row, exact = 0, near = 0, marks } = recall("assistant-draft", {});
  const fits = key === keyOf(board) && Array.isArray(row) && row.length === board.pegs;
  if (!fits || !row.every((color) => color === null || color in board.symbols)) return null;
  const answered = exact + near <= board.pegs && Boolean(marks) === shapeOf(board).marked;
  return { row, answer: answered ? { exact, near, ...(marks && { marks }) } : null };
}

export function storeDraft(board, draft) {
  remember("assistant-draft", draft && { board: keyOf(board), row: draft.row, ...draft.answer });
}

/** Take the draft and the notes made by hand to another board. `colors[old]` is the new number, or -1. */
export function moveJottings(from, to, colors) {
  const draft = storedDraft(from);
  storeDraft(to, draft && { ...draft, row: draft.row.map((color) => (color !== null && colors[color] >= 0 ? colors[color] : null)) });
  const marks = recall(notesName(from));
  if (!marks || notesName(from) === notesName(to)) return;
  remember(notesName(to), to.symbols.map((_, color) => marks[colors.indexOf(color)] ?? Array(to.pegs).fill("open")));
}

/** Version 1 had no `version`, knew only counts, and named notes and drafts without their paints. */
function fromVersion1({ pegs, names, repeats, clues }) {
  if (!Array.isArray(names)) return null;
  const board = { ...plainBoard(pegs, names.length, repeats !== false), names };
  const state = { ...USUAL, board, clues };
  if (!isWhole(state)) return null;
  const old = `notes.assistant.${storedName(board)}`;
  for (const part of old === notesName(board) ? [] : ["", ".premises"]) {
    remember(notesName(board) + part, recall(old + part));
    remember(old + part, null);
  }
  const draft = recall("assistant-draft");
  if (draft?.board === storedName(board)) remember("assistant-draft", { ...draft, board: keyOf(board) });
  storeSheet(state);
  return state;
}

function isWhole({ board, clues, others, paints, rejected }) {
  const texts = (list) => Array.isArray(list) && list.length === board.colors && list.every((item) => typeof item === "string");
  if (!Number.isInteger(board?.pegs) || board.pegs < 1 || !texts(board.symbols) || ![clues, others, paints, rejected].every(Array.isArray)) return false;
  if (!board.words && !(texts(board.names) && board.names.every((name) => name === BLANK || COLOR_NAMES.includes(name)))) return false;
  const spelled = (row) => row.length === board.pegs && !row.includes(-1);
  return [clues, ...others].flat().every((clue) => typeof clue?.guess === "string" && clue.guess !== "" && spelled(toRow(clue.guess, board)));
}
