// A word game's keyboard, and what the rows have shown about each letter.

import { rulesOutAll } from "./answers.js";
import { el, range } from "./dom.js";
import { toRow } from "./pegs.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const ACROSS = 10;
// What is known of a letter, from the least to the most.
const KNOWLEDGE = ["tried", "miss", "near", "exact"];

/** `keys` has a button for each letter of the board, and `erase` ends the last line. */
export function keyboard(board, keys, erase) {
  const colorsOf = (letters) => [...letters].map((letter) => board.symbols.indexOf(letter));
  const latin = colorsOf(QWERTY.join("")).includes(-1) ? [] : QWERTY.map(colorsOf);
  const others = range(board.colors).filter((color) => !latin.flat().includes(color));
  const count = Math.ceil((others.length + (latin.length ? 0 : 2)) / ACROSS);
  const length = Math.ceil((others.length + (latin.length ? 0 : 2)) / count);
  const lines = [...range(count).map((line) => others.slice(line * length, (line + 1) * length)), ...latin];
  const drawn = lines.map((line, at) => el("div", {}, line.map((color) => keys[color]), at === lines.length - 1 && erase));
  return el("div.tray.keyboard.wood", { role: "group", "aria-label": "Letters", "--across": ACROSS }, drawn);
}

/** For each letter: its best mark, "miss" if a row rules it out, "tried" if neither, or null if unplayed. */
export function knownLetters(clues, board) {
  const known = Array(board.colors).fill(null);
  for (const { guess, exact, near, marks } of clues) {
    const unmarked = rulesOutAll({ exact, near }, board) ? "miss" : "tried";
    (typeof guess === "string" ? toRow(guess, board) : guess).forEach((color, at) => {
      const shown = marks?.[at] ?? unmarked;
      if (KNOWLEDGE.indexOf(shown) > KNOWLEDGE.indexOf(known[color])) known[color] = shown;
    });
  }
  return known;
}
