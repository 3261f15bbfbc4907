// A sentence from the server, drawn part by part.

import { button, el } from "./dom.js";
import { keyPeg, peg, pegRow, withTimes } from "./pegs.js";

/**
 * @typedef {object} Sentence
 * @property {string} text Its plain wording.
 * @property {{kind: string, text: string, value: *}[]} [parts] The same in typed parts: see rules/messages.py.
 */

/**
 * The nodes that show a Sentence or a plain text: pegs for codes and colours, and key pegs for terms.
 * With `onoption(settings)`, an option is a button that applies it, and `label(settings)` names that.
 */
export function message(sentence, board, { onoption = null, label = optionName } = {}) {
  if (!sentence.parts?.length) return [withTimes(sentence.text ?? sentence)];
  const inText = (...children) => el("span.in-text", {}, children);
  const known = (color) => color < board?.colors;
  const namedPeg = (text, color) => inText(peg(color, board), el(text === board.symbols[color] ? "span.sr-only" : "span", {}, text));
  const drawings = {
    code: ({ value }) => value.every(known) && inText(pegRow(value, board)),
    color: ({ text, value }) => known(value) && (board.words ? el("b.letter", {}, text) : namedPeg(text, value)),
    count: ({ text, value }) => (text === String(value) ? value.toLocaleString("en") : text),
    term: ({ text, value }) => value !== "miss" && !board?.words && inText(keyPeg(value), text),
    option: ({ value }) => (onoption ? button(label(value), () => onoption(value), { kind: "option" }) : label(value)),
  };
  return sentence.parts.map((part) => drawings[part.kind]?.(part) || withTimes(part.text));
}

/** {rule: "loose"} reads "rule: loose", and {second_is_total: true} "second is total". */
function optionName(settings) {
  const named = ([name, value]) => name.replaceAll("_", " ") + (value === true ? "" : `: ${value}`);
  return Object.entries(settings).map(named).join(", ");
}
