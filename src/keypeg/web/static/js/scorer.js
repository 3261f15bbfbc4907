// Giving a guess its answer, by keys and by buttons: as counts, or as a mark for each position.

/** @import { Answer } from "./answers.js" */
/** @import { Child } from "./dom.js" */
/** @import { EntryEvents } from "./editor.js" */
/** @import { KeyPress } from "./keys.js" */
/** @import { Board, Mark, Row } from "./pegs.js" */

import { countsOf, countsTellWin, describeAnswer, fromCounts, fromMarks, KIND_NAMES, shapeOf } from "./answers.js";
import { announce, button, counted, el, fill, icon, range } from "./dom.js";
import { isOnControl, isPlainKey, isWritten, keepFocus } from "./keys.js";
import { describePeg, emptyRow, hole, keyPeg, nouns, toRow } from "./pegs.js";

/** @type {Record<string, Mark | undefined>} */
const COUNT_KEYS = { b: "exact", e: "exact", w: "near", n: "near" };
/** @type {Record<string, Mark | undefined>} */
const MARK_KEYS = { e: "exact", g: "exact", n: "near", y: "near", m: "miss", x: "miss", "-": "miss" };
/** @type {Record<Mark, Mark>} */
const NEXT_MARK = { miss: "near", near: "exact", exact: "miss" };
/** @type {Record<string, number[] | undefined>} Ten is typed in full, beside the other count's 0. */
const TENS = { 100: [10, 0], "010": [0, 10] };

/**
 * @typedef {object} Typed What a run of keys amounts to.
 * @property {string} keys Those that the next key follows.
 * @property {Answer} [answer]
 * @property {string} [refusal] Why there is no answer.
 * @property {string} [lack] Why the answer cannot be confirmed yet.
 */

/**
 * @typedef {object} Pad The controls for one shape of answer.
 * @property {Child} controls
 * @property {(keys: string, key: string) => Typed} type
 * @property {(keys: string) => Typed & {answer: Answer}} erase With no keys, it gives the empty answer.
 * @property {(guess: Row) => void} draw
 */

/**
 * `element` holds the controls, and `answer` is what they say. Pass key presses to `press`.
 * `onchange()` follows every change, `onconfirm()` follows Enter, and `onrefuse(text)` a key or a tap
 * that does not fit. After a refused key, `fault` says why, until the answer is given anew.
 */
export class Scorer {
  /** @type {string | null} */
  fault = null;
  #keys = "";
  #guess;
  /** @type {Pad} */
  #pad;

  /**
   * @param {Board} board
   * @param {EntryEvents} events
   */
  constructor(board, { onchange = () => {}, onconfirm = () => {}, onrefuse = announce } = {}) {
    const { name, marked } = shapeOf(board);
    this.board = board;
    this.events = { onchange, onconfirm, onrefuse };
    this.#guess = emptyRow(board);
    this.#pad = marked ? markPad(this) : countPad(this);
    /** @type {Answer} */
    this.answer = this.#pad.erase("").answer;
    const group = { role: "group", "aria-label": "The answer", tabindex: -1 };
    this.element = el("div.scorer", { ...group, "data-answers": name, "--pegs": board.pegs }, this.#pad.controls);
    this.#pad.draw(this.#guess);
  }

  /** @param {Answer | null} answer With null, start again from no key pegs. */
  set(answer) {
    this.answer = answer ?? this.#pad.erase("").answer;
    this.#keys = "";
    this.fault = null;
    this.#pad.draw(this.#guess);
    this.events.onchange();
  }

  /** @param {string | Row | null} guess What is being answered. Marks are given on its pegs. */
  show(guess) {
    this.#guess = typeof guess === "string" ? toRow(guess, this.board) : [...(guess ?? emptyRow(this.board))];
    this.#pad.draw(this.#guess);
  }

  /**
   * Act on a key. Returns whether it was one of ours. "?" never is.
   * @param {KeyPress} event
   */
  press(event) {
    if (!isPlainKey(event)) return false;
    const key = event.key.toLowerCase();
    if (key === "enter" && !isOnControl(event)) {
      if (!event.repeat) this.events.onconfirm();
    } else if (key === "backspace" || key === "delete") this.#take(this.#pad.erase(this.#keys));
    else if (isWritten(key) && key !== "?") this.#take(this.#pad.type(this.#keys, key));
    else return false;
    event.preventDefault();
    if (isOnControl(event)) this.element.focus({ preventScroll: true });
    return true;
  }

  /** @param {Typed} typed */
  #take({ keys, answer, refusal, lack }) {
    if (answer) {
      this.set(answer);
      announce(describeAnswer(answer, this.board));
    }
    this.#keys = keys;
    this.fault = refusal ?? lack ?? null;
    if (refusal) this.events.onrefuse(refusal);
  }
}

/**
 * A button on each peg of the guess, which steps through the marks.
 * @type {(scorer: Scorer) => Pad}
 */
function markPad(scorer) {
  const { board } = scorer;
  const marks = () => scorer.answer.marks ?? [];
  /** @param {string} keys */
  const read = (keys) => {
    const given = [...keys].map((key) => MARK_KEYS[key] ?? "miss");
    return { keys, answer: fromMarks(given, board) };
  };
  const markers = range(board.pegs).map((at) => {
    const onclick = () => scorer.set(fromMarks(marks().with(at, NEXT_MARK[marks()[at]]), board));
    return el("button.marker", { type: "button", onclick, onmousedown: keepFocus, "data-repeatable": true });
  });
  return {
    controls: markers,
    type(keys, key) {
      if (!MARK_KEYS[key]) return { keys: "", refusal: `“${key}” is no mark. Type ${shapeOf(board).typing}.` };
      if (keys.length < board.pegs) return read(keys + key);
      return { keys: "", refusal: `That is more than ${counted(board.pegs, "mark")}. Type them again.` };
    },
    erase: (keys) => read(keys.slice(0, -1)),
    draw: (guess) =>
      marks().forEach((mark, at) => {
        fill(markers[at], hole(guess[at], board, mark), el("span", {}, mark));
        markers[at].ariaLabel = `Mark ${at + 1}, ${describePeg(guess[at], board)}: ${mark}`;
      }),
  };
}

/**
 * A stepper for each count, and a button for the win where the counts do not tell it.
 * @type {(scorer: Scorer) => Pad}
 */
function countPad(scorer) {
  const { board } = scorer;
  const { kinds, typing } = shapeOf(board);

  /** @type {(counts: number[], keys?: string) => Typed} */
  function read(counts, keys = "") {
    const answer = fromCounts(counts, board);
    if (answer.exact + answer.near <= board.pegs) return { keys, answer };
    const row = counted(board.pegs, nouns(board).peg);
    // The second digit of a refused pair belongs to it, and must not start another.
    return {
      keys: kinds.length > 1 ? keys : "",
      refusal: `${describeAnswer(answer, board)} is more than the ${row} of a row.`,
    };
  }

  /** @type {(index: number, by: number) => Typed} */
  const stepped = (index, by) =>
    read(countsOf(scorer.answer, board).map((count, at) => Math.max(count + (at === index ? by : 0), 0)));

  /** @type {(index: number, by: number) => void} */
  function tap(index, by) {
    const { answer, refusal = "" } = stepped(index, by);
    if (!answer) return scorer.events.onrefuse(refusal);
    scorer.set(answer);
    announce(describeAnswer(answer, board));
  }

  const figures = kinds.map(() => el("b"));
  const steppers = kinds.map((kind, at) => {
    const more = { type: "button", onmousedown: keepFocus, onclick: () => tap(at, 1) };
    const fewer = { icon: "minus", kind: "bare.outlined", onmousedown: keepFocus };
    return el(
      "div.stepper",
      {},
      el("button.button", more, keyPeg(kind), el("span", {}, KIND_NAMES[kind]), figures[at], icon("plus")),
      button(`One fewer ${KIND_NAMES[kind].toLowerCase()}`, () => tap(at, -1), fewer),
    );
  });
  const toggleWin = () => scorer.set(scorer.answer.exact ? null : { exact: board.pegs, near: 0 });
  const win = button(`It is the ${nouns(board).code}`, toggleWin, { onmousedown: keepFocus });
  return {
    controls: [steppers, !countsTellWin(board) && win],
    type(keys, key) {
      const index = kinds.findIndex((kind) => COUNT_KEYS[key] && (kind === COUNT_KEYS[key] || kind === "common"));
      if (index >= 0) return stepped(index, 1);
      if (!/\d/.test(key)) return { keys: "", refusal: `“${key}” is no answer. Type ${typing}.` };
      const digits = keys + key;
      if (kinds.length === 1) return read([Number(digits)], digits);
      const ten = board.pegs === 10 && TENS[digits];
      if (ten || digits.length <= kinds.length) return read(ten || [...digits].map(Number), digits);
      return { ...read([Number(key)], key), lack: `Type ${typing}.` };
    },
    erase: () => ({ keys: "", answer: fromCounts([], board) }),
    draw() {
      countsOf(scorer.answer, board).forEach((count, at) => fill(figures[at], count));
      win.ariaPressed = String(scorer.answer.exact > 0);
    },
  };
}
