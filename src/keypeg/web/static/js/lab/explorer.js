// One position of a strategy's tree: the game so far on a board, and the guess's groups as bars.

import { answerKeys, countsOf, shapeOf } from "../answers.js";
import { BoardView } from "../board.js";
import { barChart } from "../chart.js";
import { announce, button, counted, definitions, el, fill, icon } from "../dom.js";
import { describeRow, nouns, pegRow, toRow } from "../pegs.js";
import { titleOf } from "../strategies.js";

// A word game's guess can make over a hundred groups. Past this many, the smaller ones wait behind a button.
const FIRST_GROUPS = 27;
const ROWS_AHEAD = 8;

export class Explorer {
  #board = null;
  #strategy = null;
  #view = null;
  #answers = [];
  #title = el("h2", {}, "Inside the tree");
  #controls = el("div.cluster");
  #body = el("div.walk");

  /** `onmove(path)` is called with the answers that lead to the position wanted. */
  constructor(onmove) {
    this.onmove = onmove;
    const header = el("header", {}, this.#title, this.#controls);
    this.element = el("section.card.stack.explorer", { "aria-label": "Inside the tree" }, header, this.#body);
  }

  /** A position has been asked for. Another tree's must not stay on show, to be clicked. */
  wait(board, strategy) {
    if (board === this.#board && strategy === this.#strategy) return;
    [this.#board, this.#strategy] = [board, strategy];
    const onrow = (index) => this.#move(this.#answers.slice(0, index));
    this.#view = new BoardView(board, { label: "The game so far", onrow, rowAction: "Go back to" });
    this.#title.textContent = `Inside the tree: ${titleOf(strategy)}`;
    fill(this.#controls);
    fill(this.#body, el("p.muted", {}, "Building the tree…"));
  }

  draw(position, path) {
    const { clues, guess, remaining, groups, games_by_length: games } = position;
    const followed = this.element.contains(document.activeElement);
    const found = remaining === 1 && groups[0].guess === null;
    this.#answers = path ? path.split(".") : [];
    const rows = found ? { clues: [...clues, { ...groups[0], guess }] } : { clues, current: { guess } };
    this.#view.draw({ ...rows, length: clues.length + Math.min(games.length, ROWS_AHEAD) });

    const turn = clues.length + 1;
    const { code } = nouns(this.#board);
    const title = found ? `Found in ${counted(turn, "guess", "guesses")}` : `Guess ${turn}: ${counted(remaining, code)} remain`;
    const heading = el("h3", { tabindex: -1 }, title);
    const comment = found ? `One ${code} fits every answer, so it is played and wins.` : howItSplits(groups);
    const disabled = clues.length === 0;
    fill(
      this.#controls,
      button("Back", () => this.#move(this.#answers.slice(0, -1)), { icon: "back", disabled, "data-repeatable": true }),
      button("Start again", () => this.#move([]), { kind: "quiet", disabled }),
    );
    fill(
      this.#body,
      el("div.stack", {}, this.#view.element, !found && facts(position)),
      el("div.stack", {}, el("div", {}, heading, el("p.muted.small", {}, comment)), !found && this.#groups(position), this.#codes(position)),
    );
    if (followed) {
      heading.focus();
      announce(`It plays ${describeRow(toRow(guess, this.#board), this.#board)}.`);
    }
  }

  #move(answers) {
    this.onmove(answers.join("."));
  }

  #groups({ guess, groups }) {
    const board = this.#board;
    const many = groups.length > FIRST_GROUPS;
    const ordered = many ? groups.toSorted((a, b) => b.size - a.size) : groups;
    const largest = Math.max(...groups.map((group) => group.size));
    const chart = (shown) => barChart("The groups, by answer", shown.map((group) => this.#bar(guess, group, largest)));
    const first = chart(ordered.slice(0, FIRST_GROUPS));
    const more = button(`Show all ${groups.length} groups`, () => {
      const all = chart(ordered);
      first.replaceWith(all);
      all.querySelector(`li:nth-child(n + ${FIRST_GROUPS + 1}) button`)?.focus();
      more.remove();
    }, { kind: "quiet" });
    const headings = ["Answer", board.words ? "Words" : "Codes", "Next guess"].map((text) => el("span", {}, text));
    const attributes = { "--pegs": board.pegs, "data-answers": shapeOf(board).name };
    return el("div.groups", attributes, el("div.headings", { "aria-hidden": true }, headings), first, many && more);
  }

  #bar(played, group, largest) {
    const board = this.#board;
    const { size, guess } = group;
    const spoken = (text) => el("span.sr-only", {}, text);
    const numbers = countsOf(group, board).join(", ");
    return {
      label: board.words && group.marks ? pegRow(played, board, group.marks) : [answerKeys(group, board), el("span", { "aria-hidden": true }, numbers)],
      value: size,
      text: [
        el("span.size", {}, size.toLocaleString("en"), spoken(` ${nouns(board).code}${size === 1 ? "" : "s"},`)),
        el("span.next", {}, guess ? [spoken("then"), pegRow(guess, board), icon("next")] : "wins"),
      ],
      strong: size === largest,
      onclick: guess && (() => this.#move([...this.#answers, numbers.replace(", ", "") || initials(group)])),
    };
  }

  #codes({ codes }) {
    if (codes.length < 2) return null;
    const rows = codes.map((code) => el("li", {}, pegRow(code, this.#board)));
    return [el("h3", {}, "Still possible"), el("ul.possible", { "aria-label": "Still possible" }, rows)];
  }
}

/** Marks as a path holds them: "ENM". */
const initials = ({ marks }) => marks.map((mark) => mark[0].toUpperCase()).join("");

function howItSplits(groups) {
  const possible = groups.some((group) => group.guess === null);
  const opening = possible ? "This guess splits" : "This guess cannot be the secret, but it splits";
  return `${opening} them into ${counted(groups.length, "group")}, one for each answer. Pick an answer to go on.`;
}

function facts({ groups, remaining, total, games_by_length: games }) {
  const sum = (term) => groups.reduce((sofar, { size }) => sofar + (size / remaining) * term(size), 0);
  const rows = {
    "Largest group": Math.max(...groups.map((group) => group.size)).toLocaleString("en"),
    "Expected size": sum((size) => size).toFixed(1),
    Entropy: `${sum((size) => Math.log2(remaining / size)).toFixed(3)} bits`,
    "Mean guesses from here": (total / remaining).toFixed(3),
    "At worst": games.length,
  };
  return el("dl.facts", {}, definitions(Object.entries(rows)));
}
