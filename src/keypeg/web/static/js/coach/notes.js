// The notes grid: which colour can go in which position, marked by hand or filled by deduction.

import { quotedRows } from "../answers.js";
import { failure } from "../api.js";
import { announce, button, counted, el, fill, range } from "../dom.js";
import { keepFocus } from "../keys.js";
import { recall, remember } from "../memory.js";
import { describePeg, peg } from "../pegs.js";
import { Notebook, premisesOf } from "./notebook.js";

const SAID = { open: "possible", out: "ruled out", sure: "certain" };
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// An alphabet is cut into tables of this many letters, which stand side by side.
const TABLE_LENGTH = 13;

export class Notes {
  #notebook;
  /** For each colour: the button that rules it out everywhere, and then one for each position. */
  #lines;

  /**
   * `name` is where the browser keeps the marks, and `clues()` gives the played rows. `deduce()`, if
   * given, fetches {possible}. `signal` ends the watch on other tabs.
   */
  constructor({ board, name, clues, deduce = null, signal }) {
    Object.assign(this, { board, clues, deduce });
    this.#notebook = new Notebook(name, board);
    this.#lines = range(board.colors).map((color) => this.#line(color));
    this.#lines[0][1].tabIndex = 0;
    const tool = (label, onclick, options) => button(label, onclick, { onmousedown: keepFocus, kind: "quiet", ...options });
    this.deduceButton = tool("Fill by deduction (a hint)", () => this.#deduce(), { icon: "bulb", kind: "", hidden: !deduce });
    this.undoButton = tool("Undo", () => this.#do("undo"), { "aria-label": "Undo in the notes", "data-repeatable": true });
    this.clearButton = tool("Clear", () => this.#do("clear"));
    this.problem = el("p.problem", { role: "alert" });
    this.rows = el("div.played-rows");
    const help = el("p.small.muted", {}, "Tap once to rule out, twice if you are sure.");
    const tools = el("div.cluster", {}, this.deduceButton, this.undoButton, this.clearButton);
    const compact = board.pegs <= 6 && board.colors <= 2 * TABLE_LENGTH ? "compact" : "";
    const parts = [el("header.cluster", {}, el("h2", {}, "Notes"), help), this.rows, this.#tables(), tools, this.problem];
    this.element = el(`section.card.stack.notes.${compact}`, { "aria-label": "Notes" }, parts);
    this.toggle = tool("Notes", () => this.#open(this.element.hidden), { icon: "grid" });
    addEventListener("storage", ({ key }) => key?.includes(name) && this.#do("reload"), { signal });
    this.#open(recall("notes-open", false));
    this.update(false);
  }

  /** Call when the rows have changed. With no row there is nothing to deduce. */
  update(canDeduce = true) {
    const clues = this.clues();
    this.deduceButton.disabled = !canDeduce || !clues.length;
    fill(this.rows, quotedRows(clues.map((clue, index) => index + 1), clues, this.board));
    this.#do("keepTo", premisesOf(clues));
  }

  forget() {
    this.#do("forget");
  }

  #open(open) {
    remember("notes-open", open);
    this.element.hidden = !open;
    this.toggle.ariaExpanded = open;
    if (open) this.element.scrollIntoView({ block: "nearest" });
  }

  #tables() {
    const count = Math.ceil(this.board.colors / TABLE_LENGTH);
    const length = Math.ceil(this.board.colors / count);
    const tables = range(count).map((index) => {
      const positions = range(this.board.pegs).map((at) => el("th", { scope: "col" }, at + 1));
      const head = el("tr", {}, el("th", { scope: "col" }, el("span.sr-only", {}, "Position")), positions);
      const line = ([all, ...cells]) => el("tr", {}, el("th", { scope: "row" }, all), cells.map((cell) => el("td", {}, cell)));
      return el("table", {}, el("thead", {}, head), el("tbody", {}, this.#lines.slice(index * length, (index + 1) * length).map(line)));
    });
    return el("div.grids", { "--pegs": this.board.pegs }, tables);
  }

  #line(color) {
    const control = (spec, column, onclick, attributes = {}) => {
      const onkeydown = (event) => this.#move(event, color, column);
      return el(spec, { type: "button", tabindex: -1, onclick, onkeydown, onmousedown: keepFocus, ...attributes }, peg(color, this.board));
    };
    const label = `Rule out ${describePeg(color, this.board)} everywhere`;
    return [
      control("button", 0, () => this.#do("toggleColor", color), { "aria-label": label, title: label }),
      ...range(this.board.pegs).map((at) => control("button.cell", at + 1, () => this.#do("cycle", color, at))),
    ];
  }

  /** The grid is one stop for Tab, and the arrow keys move within it. */
  #move(event, color, column) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [down, across] = ARROWS[event.key];
    const next = this.#lines[color + down]?.[column + across];
    if (!next) return;
    this.#lines.flat().forEach((control) => (control.tabIndex = control === next ? 0 : -1));
    next.focus();
  }

  async #deduce() {
    const premises = premisesOf(this.clues());
    const notes = await this.deduce().catch(failure);
    this.problem.textContent = notes.message ?? "";
    if (!notes.possible || !premisesOf(this.clues()).startsWith(premises)) return;
    this.#do("deduce", notes.possible, premises);
    announce(`The notes are filled in: ${counted(notes.possible.flat().filter((possible) => !possible).length, "cell")} ruled out.`);
  }

  /** Call a method of the notebook, and draw what it then holds. */
  #do(method, ...values) {
    this.#notebook[method](...values);
    let wrong = 0;
    this.#lines.forEach(([, ...cells], color) =>
      cells.forEach((cell, at) => {
        const { note, disproved } = this.#notebook.at(color, at);
        wrong += disproved;
        cell.dataset.note = note;
        cell.classList.toggle("disproved", disproved);
        cell.ariaLabel = `${describePeg(color, this.board)} in position ${at + 1}: ${SAID[note]}${disproved ? ", which the rows disprove" : ""}`;
      }),
    );
    this.problem.textContent = wrong ? `The rows disprove ${wrong} of your marks, shown with “!”.` : "";
    this.undoButton.disabled = !this.#notebook.undoable;
    this.clearButton.disabled = this.#notebook.blank;
  }
}
