// One puzzle in play: its rows, the answer being tried, the hints and the notes.

import { legend } from "../answers.js";
import { failure, get } from "../api.js";
import { boardSizes, BoardView } from "../board.js";
import { Notes } from "../coach/notes.js";
import { announce, button, counted, el, fill } from "../dom.js";
import { RowEditor } from "../editor.js";
import { isPlainKey, keepFocus } from "../keys.js";
import { message } from "../message.js";
import { nouns, toCode, toRow } from "../pegs.js";
import { askToGiveUp, chooseWorksheet, share } from "./dialogs.js";
import { fresh, go, nameOf } from "./place.js";
import { notesName, progressOf, saveProgress } from "./progress.js";
import { Solution } from "./solution.js";

const ROWS_AT_FULL_SIZE = 7;

export class PuzzleTable {
  /** @type {import("./progress.js").Progress} */
  #progress;
  #closing = new AbortController();
  #checking = 0;

  /** `heading` is the page's own, and `onend()` follows the end of the puzzle. */
  constructor(place, puzzle, heading, onend) {
    const { board, clues } = puzzle;
    Object.assign(this, { place, puzzle, board, onend });
    this.#progress = progressOf(place);
    this.view = new BoardView(board, { label: "The puzzle" });
    this.problem = el("p.problem", { role: "alert" });
    this.editor = new RowEditor(board, { onchange: () => this.#edited(), onconfirm: () => this.#check(), onrefuse: (text) => this.#refuse(text) });
    this.solution = new Solution(place, puzzle, (rows) => this.view.mark(rows));
    this.notes = new Notes({ board, name: notesName(nameOf(place)), clues: () => clues, deduce: () => this.#nextStep(), signal: this.#closing.signal });
    this.notes.element.hidden = false;
    this.checkButton = button("", () => this.#check(), { kind: "confirm" });
    this.hintButton = button("Hint", () => this.#hint(), { icon: "bulb", onmousedown: keepFocus });
    this.giveUp = button("Show the solution", () => askToGiveUp("It ends in the answer.", () => this.#giveUp()), { kind: "quiet" });
    this.dock = el("section.dock.card", { "aria-label": "Controls", tabindex: -1 });
    const links = el(
      "div.cluster",
      {},
      button("Share", () => share(place), { icon: "copy", kind: "quiet" }),
      button("Worksheet", () => chooseWorksheet(place, puzzle), { kind: "quiet" }),
      this.giveUp,
    );
    const extras = el("div.extras.stack", {}, this.solution.element, this.notes.element, links);
    const boards = el("div.boards", { "--rows": Math.max(clues.length, ROWS_AT_FULL_SIZE), ...boardSizes(board) }, el("div.side", {}, this.view.element, legend(board)));
    this.element = el("div.game.puzzle", {}, boards, el("div.panel", {}, heading, this.dock, extras));
    this.#draw();
    this.#restore();
  }

  close() {
    this.#closing.abort();
  }

  press(event) {
    if (this.#progress.outcome || !isPlainKey(event)) return;
    if (event.key === "?") this.#hint();
    else this.editor.press(event);
  }

  #save(changes) {
    saveProgress(this.place, Object.assign(this.#progress, changes));
  }

  async #restore() {
    const { row, hints, outcome } = this.#progress;
    const fits = row?.length === this.board.pegs && row.every((color) => color === null || color in this.board.symbols);
    if (!outcome) this.editor.set(fits ? row : this.editor.row);
    if (!hints && !outcome) return;
    const loaded = await this.solution.load().catch(failure);
    if (loaded instanceof Error) return this.#refuse(loaded);
    this.#showSteps(loaded);
  }

  #draw() {
    const { outcome, row, hints, checks } = this.#progress;
    const { code } = nouns(this.board);
    const { clues } = this.puzzle;
    this.view.draw({ clues, secret: outcome ? { code: row } : { holes: this.editor.holes } });
    this.editor.showKnown(clues);
    this.notes.update(!outcome);
    this.giveUp.hidden = Boolean(outcome);
    this.element.dataset.turn = outcome ? "over" : "guess";
    if (!outcome) {
      const prompt = el("p.prompt", {}, `Exactly one ${code} fits every row. Which?`);
      const actions = el("div.actions", {}, this.editor.tools[0], this.hintButton, this.checkButton);
      return fill(this.dock, prompt, this.problem, el("div.controls", {}, this.editor.tray, actions));
    }
    const solved = outcome === "solved";
    const how = `${checks === 1 ? "At the first try" : `In ${counted(checks, "try", "tries")}`}, with ${hints ? counted(hints, "hint") : "no hint"}.`;
    const another = button("Another puzzle", () => go(fresh(this.place, this.place.difficulty)), { kind: "primary" });
    const said = [el("h2", { tabindex: -1 }, solved ? "Solved!" : "The solution"), el("p", {}, solved ? how : `The ${code} is in the top row, and the steps below lead to it.`)];
    fill(this.dock, el(`div.result.${solved ? "win" : ""}`, {}, said, this.problem, el("div.next", {}, another)));
  }

  #edited() {
    const { progress, row } = this.editor;
    this.#checking++;
    this.checkButton.textContent = progress ?? "Check";
    this.checkButton.classList.toggle("primary", !progress);
    // What a check said was about the row as it then was.
    if (this.problem.textContent) this.view.mark([]);
    fill(this.problem);
    if (String(row) === String(this.#progress.row ?? row.map(() => null))) return;
    this.#save({ row: [...row] });
    this.view.reveal(this.dock);
  }

  #refuse(sentence) {
    fill(this.problem, message(sentence, this.board));
    this.view.shake();
  }

  async #check() {
    if (this.editor.fault) return this.#refuse(this.editor.fault);
    const mine = ++this.#checking;
    this.checkButton.textContent = "Checking…";
    const verdict = await get("/api/puzzles/check", { ...this.place, code: toCode(this.editor.row, this.board) }).catch(failure);
    if (mine !== this.#checking) return;
    this.checkButton.textContent = "Check";
    if (verdict instanceof Error) return this.#refuse(verdict);
    this.#save({ checks: this.#progress.checks + 1 });
    if (verdict.solved) return this.#end("solved", [...this.editor.row]);
    this.#refuse(verdict);
    this.view.mark(verdict.rows);
  }

  async #hint() {
    const step = await this.#nextStep().catch(failure);
    if (step instanceof Error) return this.#refuse(step);
    if (step.text) this.solution.reveal(this.dock);
  }

  /** Show one more step, and return it. The notes take their grid from it. The last one is the answer, so it asks. */
  async #nextStep() {
    const loaded = await this.solution.load();
    const hints = this.#progress.hints + 1;
    if (hints >= loaded.steps.length) {
      if (!document.querySelector("dialog")) askToGiveUp("The only step left gives the answer.", () => this.#giveUp());
      return { possible: loaded.steps[hints - 2]?.possible };
    }
    if (!this.#progress.outcome) this.#save({ hints });
    this.#showSteps(loaded);
    announce(`Hint ${hints}: ${loaded.steps[hints - 1].text}`);
    return loaded.steps[hints - 1];
  }

  #showSteps({ steps }) {
    const { hints, outcome } = this.#progress;
    this.solution.show(outcome ? steps.length : Math.min(hints, steps.length), Boolean(outcome));
  }

  async #giveUp() {
    const loaded = await this.solution.load().catch(failure);
    if (loaded instanceof Error) return this.#refuse(loaded);
    this.#end("shown", toRow(loaded.answer, this.board));
  }

  #end(outcome, row) {
    this.#checking++;
    this.#save({ outcome, row });
    fill(this.problem);
    this.#draw();
    this.#restore();
    this.onend();
    this.dock.querySelector("h2").focus();
  }
}
