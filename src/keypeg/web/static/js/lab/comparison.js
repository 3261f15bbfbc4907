// Strategies side by side: one bar each, divided by how long its games take.

import { counted, definitions, el, fill, range } from "../dom.js";
import { pegRow } from "../pegs.js";
import { ideaOf, titleOf } from "../strategies.js";

const SHADES = 4; // on either side of the middle one; see lab.css
const HEADINGS = ["Strategy", "Opens with", "Share of games, by guesses taken", "Total", "Mean", "Worst"];

const number = (value) => value.toLocaleString("en");
const mean = (root) => root.total / root.remaining;
const excess = (root, lowest) => `${(100 * (root.total / lowest.total - 1)).toFixed(1)}%`;

export class Comparison {
  #rows = new Map();
  #roots = new Map();
  #board = null;
  #summary = el("p.muted.small", { role: "status" });
  #list = el("div.contenders", { role: "radiogroup", "aria-label": "Strategy" });
  #scale = el("p.scale", { "aria-hidden": true });
  #glossary = el("dl.glossary");
  #table = el("div.numbers");

  /** `onchoose(strategy)` is called when one is picked. */
  constructor(onchoose) {
    this.onchoose = onchoose;
    this.element = el(
      "section.card.stack",
      { "aria-label": "Side by side" },
      el("header", {}, el("h2", {}, "Side by side"), this.#summary),
      el("div", {}, el("div.headings", { "aria-hidden": true }, HEADINGS.map((text) => el("span", {}, text))), this.#list),
      this.#scale,
      this.#glossary,
      el("details", {}, el("summary", {}, "The numbers behind the bars"), this.#table),
    );
  }

  /** Lay out an empty row for each of a board's strategies. */
  start({ board, strategies }) {
    this.#board = board;
    this.#roots.clear();
    this.#rows = new Map(strategies.map((strategy) => [strategy, this.#row(strategy)]));
    fill(this.#list, [...this.#rows.values()]);
    this.#draw();
  }

  add(strategy, root) {
    this.#roots.set(strategy, root);
    this.#rows.get(strategy).querySelector(".name > span").textContent = ideaOf(strategy, root);
    this.#draw();
  }

  choose(strategy) {
    this.#rows.get(strategy).querySelector("input").checked = true;
  }

  #row(strategy) {
    const onchange = () => this.onchoose(strategy);
    return el(
      "label.contender",
      {},
      el("input", { type: "radio", name: "strategy", value: strategy, onchange }),
      el("span.name", {}, el("b", {}, titleOf(strategy)), el("span", {}, ideaOf(strategy))),
      el("span.results", {}, el("span.lengths.pending")),
    );
  }

  #draw() {
    const roots = [...this.#roots.values()];
    const done = roots.length === this.#rows.size;
    const [lowest] = roots.toSorted((a, b) => a.total - b.total || b.proven - a.proven);
    const lengths = range(Math.max(0, ...roots.map((root) => root.games_by_length.length))).map((n) => n + 1);
    const shade = (length) => shadeOf(length, mean(lowest));
    for (const [strategy, root] of this.#roots) {
      fill(this.#rows.get(strategy).querySelector(".results"), results(root, this.#board, shade, done ? standing(root, lowest) : ""));
    }
    fill(this.#scale, roots.length > 0 && ["Guesses", swatches(lengths, shade)]);
    fill(this.#glossary, done && glossary(this.#roots, lowest));
    fill(this.#table, table(this.#roots, lengths));
    this.#summary.textContent = done
      ? `${counted(lowest.remaining, "secret")}. Fewer guesses is better.`
      : "Playing every game. The first time can take a while…";
  }
}

/** The middle shade is that of good play. Where games are long, each shade covers several lengths. */
function shadeOf(length, good) {
  const steps = Math.round((length - Math.round(good)) / Math.ceil(good / 7));
  return Math.max(-SHADES, Math.min(SHADES, steps));
}

function swatches(lengths, shade) {
  return [...new Set(lengths.map(shade))].map((own) => {
    const alike = lengths.filter((length) => shade(length) === own);
    return el("span", { "data-shade": own }, alike[0], alike.length > 1 && `–${alike.at(-1)}`);
  });
}

function standing(root, lowest) {
  if (root.total > lowest.total) return `+${excess(root, lowest)}`;
  return lowest.proven ? "optimal" : "lowest";
}

function results(root, board, shade, standing) {
  const parts = root.games_by_length.map((games, index) => {
    const share = games / root.remaining;
    const title = `${counted(games, "game")} in ${counted(index + 1, "guess", "guesses")}`;
    const label = el("span", {}, el("b", {}, index + 1), el("span", {}, `${Math.round(100 * share)}%`));
    return games > 0 && el("span", { "--share": share, "data-shade": shade(index + 1), title }, label);
  });
  // A narrow screen has no row of headings, so each figure carries its own.
  const figure = (name, ...content) => el(`span.figure.${name.toLowerCase()}`, {}, el("i", {}, name, " "), content);
  return [
    el("span.opening", { "aria-hidden": true }, el("i", {}, "Opens with"), pegRow(root.guess, board)),
    el("span.lengths", { "aria-hidden": true }, parts),
    figure("Total", el("b", {}, number(root.total)), el("span", {}, " ", standing)),
    figure("Mean", el("b", {}, mean(root).toFixed(3))),
    figure("Worst", el("b", {}, root.games_by_length.length)),
  ];
}

/** What the columns mean, with this board's own figures as the example. */
function glossary(roots, lowest) {
  const behind = [...roots].filter(([, root]) => root.total > lowest.total);
  const [name, example] = behind.find(([strategy]) => strategy === "knuth") ?? behind[0] ?? [];
  const secrets = counted(lowest.remaining, "secret");
  const mark = lowest.proven ? "the proven optimum" : "the lowest total here, which is not proven to be optimal";
  const entries = [
    ["Total", `The guesses needed to find all ${secrets}, one game for each, with the winning guess counted.`],
    example && [`+${excess(example, lowest)}`, `${titleOf(name)} needs ${excess(example, lowest)} more guesses than ${number(lowest.total)}, ${mark}.`],
    ["Mean", `The guesses in an average game: the total divided by ${number(lowest.remaining)}.`],
    ["Worst", "The guesses in the longest game."],
  ];
  return definitions(entries.filter(Boolean));
}

/** The cells wrap and carry their own headings, so that no figure is ever cut off. */
function table(roots, lengths) {
  const rows = [...roots].map(([strategy, { games_by_length: games }]) => {
    const cell = (length) => el(length > games.length ? "td.beyond" : "td", { "data-heading": `in ${length}` }, games[length - 1] ? number(games[length - 1]) : "–");
    return el("tr", {}, el("th", { scope: "row" }, titleOf(strategy)), lengths.map(cell));
  });
  return el("table", {}, el("caption", {}, "How many secrets are found in one guess, in two, and so on."), el("tbody", {}, rows));
}
