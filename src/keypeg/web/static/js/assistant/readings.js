// How a pasted game is to be read: a control for every setting that the reader takes.

import { button, capitalized, el, fill } from "../dom.js";
import { option, titles } from "../options.js";
import { boardName } from "../pegs.js";

const WORK_OUT = "Work it out";
const ORDERS = { usual: "Exact, then near", swapped: "Near, then exact", total: "Exact, then all matches", both: "All matches, then exact" };
const SECRETS = { "": WORK_OUT, any: "Allowed", distinct: "None" };
const B_MEANS = { "": WORK_OUT, exact: "Exact (black, bull)", near: "Near (as in 1A2B)" };

/** The name of the button that applies `settings`, which come from an option in one of the reader's sentences. */
export function settingsLabel(settings) {
  const names = {
    board: (size) => `Board ${size.replace("x", "×")}`,
    edition: (name) => option("editions", name)?.title ?? name,
    symbols: (symbols) => `Colours ${symbols}`,
    no_repeats: () => "No repeats",
    secrets: (kind) => (kind === "distinct" ? "The code has no repeats" : "The code may repeat"),
    ignore: (lines) => `Ignore ${/[-,]/.test(lines) ? "lines" : "line"} ${lines}`,
    rule: (name) => `Rule: ${option("rules", name)?.title ?? name}`,
    means: (meaning) => meaning.replace("=", " is "),
    b_means: (meaning) => `B is ${meaning}`,
    swapped: (on) => (on ? "Near first" : "Exact first"),
    second_is_total: (on) => (on ? "Second is all matches" : "Second is near"),
  };
  return Object.entries(settings).map(([name, value]) => names[name]?.(value) ?? capitalized(name.replaceAll("_", " "))).join(", ");
}

export class Readings {
  /** The fields of the request, but for the text. */
  settings = { work_out: true, means: {} };
  #controls = el("div.reading-fields");

  /** `board` is the sheet's. `onchange()` follows every change. */
  constructor(board, onchange) {
    Object.assign(this, { board, onchange });
    this.element = el("details.readings", {}, el("summary", {}, "How to read it"), this.#controls);
    this.#draw();
  }

  /** Whether the number of colours is left to the text. */
  get open() {
    const { work_out: free, edition, board, symbols } = this.settings;
    return free && !edition && !board && !symbols;
  }

  /** Take the settings of a button, and open the controls, so that they can be seen and taken back. */
  apply({ means, ...settings }) {
    if (settings.ignore && this.settings.ignore) settings.ignore = `${this.settings.ignore},${settings.ignore}`;
    const [spelling, color] = means?.split("=") ?? [];
    const sized = "board" in settings ? { edition: null, work_out: true } : "edition" in settings ? { board: null, symbols: null, work_out: true } : {};
    this.element.open ||= !means;
    this.#set({ ...sized, ...settings, ...(means && { means: { ...this.settings.means, [spelling]: color } }) });
    if (!means) this.element.scrollIntoView({ block: "nearest" });
  }

  #set(changes, redraw = true) {
    Object.assign(this.settings, changes);
    if (redraw) this.#draw();
    this.onchange();
  }

  #draw() {
    const { work_out: free, edition, board, symbols, rule, swapped, second_is_total: total, b_means: b, no_repeats: distinct, means } = this.settings;
    const focused = this.#controls.contains(document.activeElement) && document.activeElement.name;
    const boards = { "": WORK_OUT, own: `Mine: ${boardName(this.board)}`, ...titles("editions"), size: "Another size" };
    const chosenBoard = edition ?? (typeof board === "string" ? "size" : free ? "" : "own");
    const pickBoard = (name) => ({
      work_out: name !== "own",
      edition: option("editions", name) ? name : null,
      board: name === "size" ? `${this.board.pegs}x${Math.min(this.board.colors, 26)}` : null,
    });
    const order = swapped ? (total ? "both" : "swapped") : total ? "total" : "usual";
    const pickOrder = (name) => ({ swapped: ["swapped", "both"].includes(name), second_is_total: ["total", "both"].includes(name) });
    const onchange = ({ target }) => this.#set({ no_repeats: target.checked });
    fill(
      this.#controls,
      this.#select("Board", boards, chosenBoard, pickBoard),
      chosenBoard === "size" && this.#text("Pegs × colours", board, "5x8", (text) => ({ board: text })),
      this.#select("Rule", { "": WORK_OUT, ...titles("rules") }, rule ?? "", (name) => ({ rule: name || null })),
      this.#select("Two numbers are", ORDERS, order, pickOrder),
      this.#select("B in an answer is", B_MEANS, b ?? "", (meaning) => ({ b_means: meaning || null })),
      this.#text("Symbols, in order", symbols ?? "", WORK_OUT, (text) => ({ symbols: text.trim() || null })),
      this.#select("Repeats in the code", SECRETS, this.settings.secrets ?? "", (kind) => ({ secrets: kind || null })),
      this.#text("Lines to ignore", this.settings.ignore ?? "", "None", (text) => ({ ignore: text.trim() })),
      el("label.check", {}, el("input", { type: "checkbox", name: "distinct", checked: Boolean(distinct), onchange }), "No repeats"),
      Object.keys(means).length > 0 && el("div.cluster", {}, Object.entries(means).map(([spelling, color]) => this.#meaning(spelling, color))),
    );
    [...this.#controls.querySelectorAll("[name]")].find(({ name }) => name === focused)?.focus();
  }

  #select(label, choices, chosen, changes) {
    const options = Object.entries(choices).map(([value, text]) => el("option", { value, selected: value === chosen }, text));
    const onchange = ({ target }) => this.#set(changes(target.value));
    return el("label.field", {}, el("span", {}, label), el("select", { name: label, "aria-label": label, onchange }, options));
  }

  #text(label, value, placeholder, changes) {
    const oninput = ({ target }) => this.#set(changes(target.value), false);
    return el("label.field", {}, el("span", {}, label), el("input", { name: label, value, placeholder, spellcheck: "false", autocapitalize: "off", oninput }));
  }

  #meaning(spelling, color) {
    const others = Object.entries(this.settings.means).filter(([own]) => own !== spelling);
    const forget = () => this.#set({ means: Object.fromEntries(others) });
    return button(`${spelling} is ${color}`, forget, { icon: "close", "aria-label": `Forget that ${spelling} is ${color}` });
  }
}
