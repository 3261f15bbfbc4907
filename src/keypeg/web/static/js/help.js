// The header's help: by default the rules in brief, with a worked row.

import { answerKeys, legend, shapeOf } from "./answers.js";
import { el, openDialog } from "./dom.js";
import { nouns, pegRow, plainBoard, WORD_BOARD } from "./pegs.js";

// One guess against one code, under each rule.
const EXAMPLES = {
  pegs: {
    board: plainBoard(4, 6),
    code: "1234",
    guess: "1332",
    counts: [{ exact: 2, near: 1 }, "Red and one blue are exact, and green is near. The other blue earns nothing, as the code has only one. The order of the key pegs gives nothing away."],
    "per-peg": [{ marks: ["exact", "miss", "exact", "near"] }, "Each peg gets its own mark. The first blue is a miss, as the code has only one and the exact peg takes it."],
    "exact-only": [{ exact: 2, near: 0 }, "Red and one blue are exact. Green is in the code too, but this rule does not say so."],
    "total-only": [{ exact: 0, near: 3 }, "Red, green and one blue are in common. Only the code itself wins, not its pegs in another order."],
    loose: [{ exact: 2, near: 2 }, "Red and one blue are exact. Green is near, and so is the other blue, though the code has only one."],
  },
  // Where no row may repeat a symbol, as in Bulls and Cows.
  digits: {
    board: plainBoard(4, 10, false),
    code: "1234",
    guess: "1352",
    counts: [{ exact: 1, near: 2 }, "The 1 is exact: a bull. The 3 and the 2 are near: two cows. The answer does not say which is which."],
    "per-peg": [{ marks: ["exact", "near", "miss", "near"] }, "The 1 is exact, the 3 and the 2 are near, and the 5 is not in the code."],
    "exact-only": [{ exact: 1, near: 0 }, "The 1 is exact. The 3 and the 2 are in the code too, but this rule does not say so."],
    "total-only": [{ exact: 0, near: 3 }, "The 1, the 3 and the 2 are in common. Only the code itself wins, not its digits in another order."],
    loose: [{ exact: 1, near: 2 }, "The 1 is exact, and the 3 and the 2 are near."],
  },
  words: {
    board: WORD_BOARD,
    code: "those",
    guess: "sheet",
    counts: [{ exact: 1, near: 3 }, "H is exact, and S, T and one E are near. The other E earns nothing, as the word has only one."],
    "per-peg": [{ marks: ["near", "exact", "near", "miss", "near"] }, "The second E is a miss, as the word has only one. Exact letters are credited first, and then the others from the left."],
    "exact-only": [{ exact: 1, near: 0 }, "H is exact. S, E and T are in the word too, but this rule does not say so."],
    "total-only": [{ exact: 0, near: 4 }, "S, H, T and one E are in common. Only the word itself wins, not an anagram of it."],
    loose: [{ exact: 1, near: 4 }, "H is exact. S, T and both Es are near, though the word has only one E."],
  },
};

let shown = showRules;

/** Make the header's help button call `show`, or with null show the classic rules. */
export function setHelp(show) {
  shown = show ?? showRules;
}

export const showHelp = () => shown();

/** `keys` is [[names of keys, what they do], …]. */
export function keyList(keys) {
  const items = keys.map(([names, effect]) => [el("dt", {}, names.map((name) => el("kbd", {}, name))), el("dd", {}, effect)]);
  return el("dl.shortcuts", {}, items);
}

export function showRules(board = EXAMPLES.pegs.board) {
  const keys = [
    board.words ? [["A", "B", "C…"], "type that letter"] : [board.symbols.slice(0, 3), "place that colour"],
    board.symbols.includes("_") && [["_", "0"], "leave the position blank"],
    [["Backspace"], "erase"],
    [["Enter"], "confirm the row"],
    [["←", "→"], "choose a position"],
    [["↑", "↓"], "copy an earlier row"],
    !board.words && board.repeats && [["="], "fill the empty positions with the last colour"],
    !board.words && [["."], "hold the peg for the next row"],
    [["?"], "hint"],
    [shapeOf(board).example, `answer the AI with ${shapeOf(board).typing}`],
    shapeOf(board).kinds.length === 2 && [["B", "W"], "add one exact or near to that answer (100 is ten exact)"],
  ];
  const entering = board.words
    ? "Type a word, and tap a letter to take it out. A word that is not in the list is refused, and costs no guess. The keyboard shows what your rows have found."
    : "Tap a colour or drag it to a position, and tap a peg to take it out. Tap an earlier row to copy it, and a lock to hold its peg for the next row.";
  openDialog(
    "How to play",
    el("p", {}, `One side hides a ${board.words ? "word" : board.repeats ? "code of coloured pegs" : "code of numbered pegs that all differ, as they must in a guess too"}. The other guesses it, a row at a time, and each guess gets an answer:`),
    legend(board),
    example(board),
    el("h3", {}, "Entering a row"),
    el("p", {}, entering),
    keyList(keys.filter(Boolean)),
  );
}

function example({ words, repeats, rule = "counts", shape }) {
  const { code, guess, [rule]: [answer, why] = [], ...own } = EXAMPLES[words ? "words" : repeats ? "pegs" : "digits"];
  if (!answer) return null;
  const board = { ...own.board, rule, shape };
  const line = (label, row, marks, keys) => [el("span", {}, label), pegRow(row, board, marks), keys || el("span")];
  const lines = [line(`The ${nouns(board).code}`, code), line("A guess", guess, answer.marks, !answer.marks && answerKeys(answer, board))];
  return [el("div.example.wood", { "--pegs": board.pegs }, lines), el("p", {}, why)];
}
