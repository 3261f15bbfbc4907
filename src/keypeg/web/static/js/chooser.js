// Choosing what game this is: an edition, a board or a word list, and the rules that amend it.

import { ALLOWED, allowedOn, choiceOf, DEMANDS } from "./allowed.js";
import { shapeOf } from "./answers.js";
import { capitalized, el, range } from "./dom.js";
import { option, options, titles } from "./options.js";
import { boardName, pegRow, plainBoard } from "./pegs.js";
import { wordFiles } from "./wordfiles.js";

/**
 * @typedef {object} Chosen Plain data, fit to remember. Numbers are kept as they were typed.
 * @property {string} edition An edition's name, "custom", "own" for a word list, or "level".
 * @property {string} pegs
 * @property {string} colors Without the blank.
 * @property {boolean} blank
 * @property {object | null} list The uploaded word list: see wordfiles.js.
 * @property {string} rule
 * @property {boolean} repeats
 * @property {"any" | "distinct"} secrets
 * @property {boolean} leading_zero
 * @property {string} limit Empty for the usual one.
 * @property {boolean} strict
 * @property {boolean} hard It is kept, but idle, under a rule that has no hard mode.
 */

const CLASSIC_RULES = { rule: "counts", repeats: true, secrets: "any", leading_zero: true };
const USUAL = { edition: "classic", pegs: "5", colors: "7", blank: false, list: null, ...CLASSIC_RULES, limit: "", strict: false, hard: false };
const NUMBERS = { pegs: ["Pegs", 1, 10], colors: ["Colours", 2, 26], limit: ["Guess limit", 1, 30] };
const REPEATS = { any: "Allowed", distinct: "Not in the secret", none: "Not in any row" };
const OTHERS = {
  level: { title: "By level", summary: "classic, and Super at the top levels" },
  custom: { title: "Custom", summary: "any number of pegs and colours" },
  own: { title: "Your own words", summary: "a word list from a file" },
};

let choosers = 0;

const rulesOf = (board) => Object.fromEntries(Object.entries(CLASSIC_RULES).map(([name, usual]) => [name, board[name] ?? usual]));

/** What to give a chooser as `chosen`, so that it starts on `board`. Call `loadOptions` first. */
export function chosenFor(board) {
  const same = (own) => own.pegs === board.pegs && own.words === board.words && String(own.symbols) === String(board.symbols);
  const edition = options.editions.find((own) => same(own.board))?.name ?? (board.words ? "own" : "custom");
  const blank = Boolean(board.symbols?.includes("_"));
  const size = edition === "custom" && { pegs: String(board.pegs), colors: String(board.colors - blank), blank };
  return { edition, ...size, ...rulesOf(board) };
}

/**
 * Call `loadOptions` first. `terms` (the limit, and which guesses are allowed), `byLevel` and `ownWords` say which choices are offered.
 * `onchange()` follows every change. While `fault` is not null, the choices make no game.
 */
export class GameChooser {
  #listFault = null;
  #inputs = {};

  constructor({ chosen = {}, onchange = () => {}, terms = false, byLevel = false, ownWords = true } = {}) {
    const others = [byLevel && "level", "custom", ownWords && "own"].filter(Boolean).map((name) => ({ name, ...OTHERS[name] }));
    const cards = [...others.slice(0, Number(byLevel)), ...options.editions, ...others.slice(Number(byLevel))];
    Object.assign(this, { onchange, cards, terms });
    /** @type {Chosen} */
    this.chosen = this.#restored(chosen ?? {});
    const group = `edition-${++choosers}`;
    this.problem = el("p.problem", { role: "alert" });
    this.ruleSummary = el("p.small.muted");
    this.sizes = el("div.fields", {}, this.#number("pegs"), this.#number("colors"), this.#check("blank", "A position may be blank"));
    this.files = wordFiles(this.chosen.list, (list, fault) => {
      this.#listFault = list ? null : (fault ?? "The list is still being read.");
      this.#choose({ list });
    });
    const repeats = (value) => ({ repeats: value !== "none", secrets: value === "distinct" ? value : "any" });
    const allowed = (value) => ({ strict: value === "strict", hard: value === "hard" });
    this.element = el(
      "div.stack.game-chooser",
      {},
      el("fieldset", {}, el("legend.sr-only", {}, "Edition"), el("div.editions", {}, cards.map((card) => this.#card(card, group)))),
      this.sizes,
      this.files,
      el("div.fields", {}, this.#select("rule", "Rule", titles("rules"), (rule) => ({ rule })), this.#select("repeats", "Repeats", REPEATS, repeats)),
      terms && el("div.fields", {}, this.#select("allowed", "Guesses allowed", ALLOWED, allowed), this.#number("limit")),
      this.ruleSummary,
      this.#check("leading_zero", "A code may start with 0"),
      this.problem,
    );
    this.#draw();
  }

  /** The name of what is chosen, as the game will show it. */
  get title() {
    if (this.board && !this.board.words) return boardName(this.board);
    return this.cards.find(({ name }) => name === this.chosen.edition).title;
  }

  /** The board as far as the page can tell, or null if that is up to the level or there is a fault. */
  get board() {
    const { edition, pegs, colors, blank, list } = this.chosen;
    if (edition === "level" || this.#boardFault) return null;
    const rules = { ...rulesOf(this.chosen), shape: option("rules", this.chosen.rule).shape };
    if (edition === "own") return { pegs: list.length, colors: 0, symbols: [], words: list.words, ...rules };
    if (edition !== "custom") return { ...option("editions", edition).board, ...rules };
    const { symbols } = plainBoard(1, Number(colors) + blank);
    if (blank) symbols.splice(-1, 1, "_");
    return { pegs: Number(pegs), colors: symbols.length, symbols, ...rules };
  }

  /** The fields that name this game to the server. What goes without saying is left out. */
  get request() {
    const { edition, pegs, colors, blank, list, limit } = this.chosen;
    const games = { level: {}, own: { words: list?.words }, custom: { board: `${Number(pegs)}x${Number(colors) + blank}`, ...(blank && { blank }) } };
    const named = option("editions", edition)?.board;
    // The other fields can only narrow an edition, so one that is widened goes by its size.
    if (named && !named.repeats && this.chosen.repeats) games[edition] = { board: `${named.pegs}x${named.colors}` };
    const usual = rulesOf(games[edition] ? {} : named);
    const chosen = { ...rulesOf(this.chosen), leading_zero: this.chosen.leading_zero || !this.#hasZero };
    return {
      ...(games[edition] ?? { edition }),
      ...Object.fromEntries(Object.entries(chosen).filter(([name, value]) => value !== usual[name])),
      ...(this.terms && limit !== "" && { limit: Number(limit) }),
      ...(this.terms && this.allowed),
    };
  }

  /** Which guesses are allowed under the chosen rule. */
  get allowed() {
    return allowedOn(this.chosen, option("rules", this.chosen.rule));
  }

  get fault() {
    return this.#boardFault ?? (this.terms && (this.chosen.limit !== "" || this.#inputs.limit.validity.badInput) ? this.#mistyped("limit") : null);
  }

  /** Show the usual guess limit while none is typed. */
  suggestLimit(limit) {
    this.#inputs.limit.placeholder = limit ?? "";
  }

  get #boardFault() {
    const { edition, list } = this.chosen;
    if (edition === "own") return list ? null : (this.#listFault ?? "Choose a file of words.");
    return edition === "custom" ? (this.#mistyped("pegs") ?? this.#mistyped("colors")) : null;
  }

  get #hasZero() {
    return Boolean(this.board?.symbols.includes("0"));
  }

  #mistyped(name) {
    const [label, min, max] = NUMBERS[name];
    const value = Number(this.chosen[name]);
    return Number.isInteger(value) && value >= min && value <= max ? null : `${label} must be a whole number from ${min} to ${max}.`;
  }

  /** Whatever was remembered that is of no use gives way to the usual choice. */
  #restored(chosen) {
    const edition = this.cards.find(({ name }) => name === chosen.edition)?.name ?? this.cards[0].name;
    const usual = { ...USUAL, ...this.#rulesFor(edition) };
    const kept = Object.entries(usual).map(([name, value]) => [name, typeof chosen[name] === typeof value ? chosen[name] : value]);
    return { ...Object.fromEntries(kept), edition, list: chosen.list?.words && chosen.list.notes ? chosen.list : null, rule: option("rules", chosen.rule)?.name ?? usual.rule };
  }

  #rulesFor(edition) {
    return rulesOf(option("editions", edition)?.board ?? (edition === "own" ? { rule: "per-peg" } : {}));
  }

  #choose(changes) {
    Object.assign(this.chosen, changes);
    this.#draw();
    this.onchange();
  }

  #draw() {
    const { edition, rule, repeats, secrets, leading_zero: zero } = this.chosen;
    this.sizes.hidden = edition !== "custom";
    this.files.hidden = edition !== "own";
    this.#inputs.rule.value = rule;
    this.#inputs.repeats.value = repeats ? secrets : "none";
    this.#inputs.leading_zero.checked = zero;
    this.#inputs.leading_zero.parentNode.hidden = !this.#hasZero;
    if (this.terms) {
      const hard = this.#inputs.allowed.querySelector("[value=hard]");
      hard.hidden = hard.disabled = !shapeOf(option("rules", rule)).marked;
      this.#inputs.allowed.value = choiceOf(this.allowed);
    }
    this.ruleSummary.textContent = `The answer is ${option("rules", rule).summary}. ${DEMANDS[choiceOf(this.allowed)]}`;
    this.problem.textContent = this.fault ?? "";
  }

  #card({ name, title, summary, board }, group) {
    const onchange = () => this.#choose({ edition: name, ...this.#rulesFor(name) });
    const input = el("input", { type: "radio", name: group, checked: name === this.chosen.edition, "aria-label": title, onchange });
    return el("label", {}, input, el("span", {}, el("b", {}, title), board && sample(board), el("small", {}, capitalized(summary))));
  }

  #number(name) {
    const [label, min, max] = NUMBERS[name];
    const oninput = ({ target }) => this.#choose({ [name]: target.value });
    return this.#field(name, label, el("input", { type: "number", min, max, value: this.chosen[name], oninput }));
  }

  #select(name, label, choices, changes) {
    const entries = Object.entries(choices).map(([value, text]) => el("option", { value }, text));
    return this.#field(name, label, el("select", { "aria-label": label, onchange: ({ target }) => this.#choose(changes(target.value)) }, entries));
  }

  #field(name, label, input) {
    this.#inputs[name] = input;
    return el(`label.field.${name}`, {}, el("span", {}, label), input);
  }

  #check(name, label) {
    const onchange = ({ target }) => this.#choose({ [name]: target.checked });
    this.#inputs[name] = el("input", { type: "checkbox", checked: this.chosen[name], onchange });
    return el("label.check", {}, this.#inputs[name], label);
  }
}

/** A row that shows what the edition looks like. */
function sample(board) {
  const last = range(board.pegs).map((at) => board.colors - board.pegs + at);
  const marks = shapeOf(board).marked ? ["exact", "near", "miss", "miss", "exact"] : null;
  return el("span.sample", { "aria-hidden": true }, pegRow(board.words ? "words" : last, board, marks));
}
