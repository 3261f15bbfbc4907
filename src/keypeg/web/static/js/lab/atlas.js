// The atlas: what is proven of each board, or else the bounds.

import { failure, get } from "../api.js";
import { button, definitions, el, fill, segmented } from "../dom.js";
import { pegRow, plainBoard } from "../pegs.js";
import { addressOf } from "./place.js";

const HEADINGS = ["Board", "Codes", "Optimal total", "Mean", "Least worst case", "Opens with", "Source"];
const TERMS = {
  "Optimal total": "The lowest total that any strategy can have. The opening is that of the best tree found.",
  "Least worst case": "The fewest guesses within which some strategy finds every secret. One strategy may not reach both figures.",
  "A range": "Not settled. It runs from a proven lower bound to the best tree found. A single number is proven.",
  Source: "Who else gives the same total.",
  mmstrat: "The runs and tests of an open solver, at github.com/widmaN/mastermind-strategy.",
  arfst23: "Another open solver, at github.com/arfst23/Mastermind.",
  "Koyama and Lai, 1993": "The paper that first proved the optimum of classic Mastermind.",
  "Ville, 2013": "A paper on optimal strategies for further boards, arXiv:1305.1010.",
  "No published figure found": "That does not make the figure new, since some published tables could not be read in full.",
};

const number = (value) => value.toLocaleString("en");

export class Atlas {
  #entries = [];
  #repeats = true;
  #pegs = 4;
  #body = el("div.stack");
  #sizes = el("div");
  #table = el("table.atlas-table");

  constructor() {
    const header = el("header", {}, el("h2", { tabindex: -1 }, "Atlas"), el("p.muted.small", {}, "The best possible play on each board, with answers as in classic Mastermind: exact and near counts."));
    this.element = el("section.card.stack.atlas", { "aria-label": "Atlas" }, header, this.#body);
  }

  async load() {
    const entries = await get("/api/lab/atlas").catch(failure);
    if (entries instanceof Error) return fill(this.#body, el("p.muted", {}, entries.message), button("Load the atlas", () => this.load()));
    this.#entries = entries;
    const kinds = segmented("Codes", { with: "With repeats", without: "Without" }, "with", (kind) => {
      this.#repeats = kind === "with";
      this.#drawSizes();
    });
    fill(this.#body, el("div.atlas-choices", {}, kinds, this.#sizes), this.#table, el("dl.glossary", {}, definitions(Object.entries(TERMS))));
    this.#drawSizes();
  }

  reveal() {
    this.element.scrollIntoView({ block: "start" });
    this.element.querySelector("h2").focus({ preventScroll: true });
  }

  #drawSizes() {
    const sizes = [...new Set(this.#entries.filter(({ repeats }) => repeats === this.#repeats).map(({ pegs }) => pegs))];
    if (!sizes.includes(this.#pegs)) this.#pegs = sizes.at(-1);
    const choose = (pegs) => {
      this.#pegs = Number(pegs);
      this.#drawTable();
    };
    fill(this.#sizes, segmented("Pegs", Object.fromEntries(sizes.map((pegs) => [pegs, pegs])), String(this.#pegs), choose));
    this.#drawTable();
  }

  #drawTable() {
    const shown = this.#entries.filter(({ pegs, repeats }) => pegs === this.#pegs && repeats === this.#repeats);
    const head = el("tr", {}, HEADINGS.map((text) => el("th", { scope: "col" }, text)));
    fill(this.#table, el("thead", {}, head), el("tbody", {}, shown.map(row)));
  }
}

function row({ pegs, colors, repeats, codes, total_low: low, total_high: high, depth_low: least, depth_high: most, first, source, lab_board: id }) {
  const name = `${pegs}×${colors}`;
  const link = id && el("a", { href: addressOf({ board: id, strategy: "best" }), title: "Compare strategies on it", onclick: () => scrollTo(0, 0) }, name);
  const between = (from, to, text) => (from === to ? text(from) : [el("span", {}, text(from), " to"), " ", el("span", {}, text(to))]);
  // A lower bound that was rounded up would claim more than is proven.
  const mean = (total) => (total === low && low < high ? Math.floor((1000 * total) / codes) / 1000 : total / codes).toFixed(3);
  const cells = [
    number(codes),
    el("b", {}, between(low, high, number)),
    between(low, high, mean),
    el("b", {}, between(least, most, number)),
    pegRow(first, plainBoard(pegs, colors, repeats)),
    el("small.muted", {}, source || "No published figure found"),
  ];
  const cell = (content, index) => el("td", { "data-heading": HEADINGS[index + 1] }, content);
  return el("tr", { "--pegs": pegs }, el("th", { scope: "row" }, link || name), cells.map(cell));
}
