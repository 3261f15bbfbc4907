// When no code fits: the corrections by row, the likeliest first, and the other ways to read the answers.

import { answerKeys, clueRow, describeAnswer, quotedRows, shapeOf, slips } from "../answers.js";
import { button, capitalized, counted, el, icon } from "../dom.js";
import { message } from "../message.js";
import { nouns, pegRow } from "../pegs.js";

// Past this many for one row, corrections of more than one key peg wait behind a button.
const FIRST_REPAIRS = 3;

/** "1,296 codes", or an estimate to two figures. */
function amount({ remaining, estimated }, board) {
  const { code } = nouns(board);
  return estimated ? `about ${counted(Number(remaining.toPrecision(2)), code)}` : counted(remaining, code);
}

export function headline(position, board) {
  if (!position.remaining) return board.words ? "No known word fits" : "No code fits";
  return capitalized(`${amount(position, board)} ${position.remaining === 1 ? "remains" : "remain"}`);
}

/** The rows to draw attention to: the likeliest to be wrong, or else some that cannot all be right. */
export const suspects = ({ repairs, clash }) => (repairs.length ? [repairs[0].row] : clash);

export function repairsOf(position, sheet) {
  const { board } = sheet;
  const { findings, finding_parts: parts, repairs, rereadings, other_rules: rules = [] } = position;
  const rows = [...new Set(repairs.map(({ row }) => row))];
  const [likeliest, ...others] = rows.map((row) => rowRepairs(row, repairs.filter((repair) => repair.row === row), sheet));
  likeliest?.classList.add("likeliest");
  const corrections = likeliest && [
    el("p.muted", {}, `Check ${others.length ? "these rows" : "this row"} on your board, and tap the answer that it really has.`),
    others.length > 0 && el("h3", {}, "Most likely"),
    likeliest,
    others.length > 0 && [el("h3", {}, "Less likely"), others],
  ];
  const ways = [...rules, ...rereadings].map((way) => rereading(way, sheet));
  // Pasted numbers may follow another convention, but marks, or answers given on labelled buttons, hardly do.
  const leading = (sheet.state.pasted && !shapeOf(board).marked) || !likeliest;
  return [
    el("h2", {}, board.words ? "An unknown word, or a mistaken answer" : "An answer must be mistaken"),
    board.words && el("p", {}, "If every answer is right, your game’s word is one that Keypeg does not know. “Board” takes a list of your own."),
    findings.map((text, index) => el("p", {}, message({ text, parts: parts[index] }, board))),
    !likeliest && quotedRows(position.clash, sheet.clues, board),
    leading && ways,
    corrections,
    !leading && ways.length > 0 && [el("h3", {}, "Or your game scores another way"), ways],
  ];
}

function rowRepairs(row, repairs, sheet) {
  const given = sheet.clues[row - 1];
  const choices = repairs.map((repair, index) => el("li", { hidden: index >= FIRST_REPAIRS && slips(given, repair) > 1 }, correction(repair, sheet)));
  const waiting = choices.filter((choice) => choice.hidden);
  const more = button(`${waiting.length} more for row ${row}`, () => {
    waiting.forEach((choice) => (choice.hidden = false));
    waiting[0].firstChild.focus();
    more.remove();
  }, { kind: "quiet" });
  return el(
    "section.row-repairs",
    { "aria-label": `Row ${row}` },
    el("header", {}, el("b", {}, `Row ${row}`), clueRow(given, sheet.board)),
    el("ul.repairs", {}, choices),
    waiting.length > 0 && more,
  );
}

function correction(repair, sheet) {
  const { board, clues } = sheet;
  const { row, exact, near, marks } = repair;
  const mended = { guess: clues[row - 1].guess, exact, near, ...(marks && { marks }) };
  const news = `Row ${row} as ${describeAnswer(mended, board)}`;
  const left = amount(repair, board);
  const onclick = () => sheet.change({ clues: clues.with(row - 1, mended) }, `${news}.`);
  const shown = marks ? pegRow(mended.guess, board, marks) : [answerKeys(mended, board), el("b", {}, describeAnswer(mended, board))];
  return el("button.button", { type: "button", "aria-label": `${news}, which leaves ${left}`, onclick }, icon("next"), shown, el("small.muted", {}, `leaves ${left}`));
}

/** Why the rows would fit. The server words some of these as a clause, which is made a sentence here. */
export function wayText({ text, parts: [first, ...rest] }, board) {
  const parts = [{ ...first, text: capitalized(first.text) }, ...rest];
  return el("p", {}, message({ text, parts }, board), !text.endsWith(".") && ".");
}

function rereading({ rule, shape, clues, ...sentence }, sheet) {
  const board = rule ? { ...sheet.board, rule, shape } : sheet.board;
  const apply = () => sheet.change({ board, clues }, rule ? "The rule is changed." : "Every row is read the other way.");
  return el("div.rereading", {}, wayText(sentence, sheet.board), button(rule ? "Use that rule" : "Read them that way", apply));
}
