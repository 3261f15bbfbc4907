// The Assistant for one board: its rows, the controls that enter or change one, and the advice.

import { allowedTitle } from "../allowed.js";
import { describeAnswer } from "../answers.js";
import { get, post } from "../api.js";
import { boardSizes, BoardView } from "../board.js";
import { Hints } from "../coach/hints.js";
import { Notes } from "../coach/notes.js";
import { showReview } from "../coach/review.js";
import { announce, button, counted, el, fill } from "../dom.js";
import { isPlainKey } from "../keys.js";
import { boardName, describeRow, toRow } from "../pegs.js";
import { Advice } from "./advice.js";
import { chooseBoard } from "./boards.js";
import { Entry } from "./entry.js";
import { pasteGame } from "./paste.js";
import { suspects } from "./repairs.js";
import { nextBoard } from "./several.js";
import { showing, spelled } from "./sheet.js";
import { notesName, storedDraft, storeDraft } from "./stored.js";

const ROWS_ON_A_BOARD = 8;

export class Screen {
  /** The index of the row being changed, or null while a new one is entered. */
  #editing = null;
  #suspects = [];
  #closing = new AbortController();

  constructor(sheet) {
    const { board } = sheet;
    const clues = () => sheet.clues;
    Object.assign(this, { sheet, board });
    this.view = new BoardView(board, { label: "Your rows", rowAction: "Change", onrow: (index) => this.#edit(index) });
    this.entry = new Entry(board, { onchange: () => this.#edited(), onsave: () => this.#save(), onrefuse: () => this.view.shake() });
    const draft = () => (this.entry.editor.progress ? null : spelled(this.entry.editor.row, board));
    this.advice = new Advice(sheet, { draft, onuse: (row) => this.#use(row), onassess: (position) => this.#assessed(position) });
    const onrows = (rows) => this.view.mark(rows ?? this.#suspects);
    this.hints = new Hints({ board, clues, onrows, editor: this.entry.editor, ask: (wanted) => this.advice.hint(wanted) });
    this.notes = new Notes({ board, clues, name: notesName(board), deduce: () => post(sheet.address("/notes")), signal: this.#closing.signal });
    this.undo = button("Undo", () => sheet.undo(), { kind: "quiet", "data-repeatable": true });
    this.reviewButton = button("Review", () => this.#review(), { icon: "chart", kind: "quiet" });
    this.finalReview = button("Review", () => this.#review(), { icon: "chart" });
    this.review = el("div");
    this.terms = el("p.terms.small.muted");
    this.tip = el("p.tip.small.muted");
    this.dock = el("section.dock.card", { "aria-label": "Controls", tabindex: -1 });
    const links = el("div.cluster", {}, this.notes.toggle, this.reviewButton, button("New game", () => this.#restart(), { kind: "quiet" }));
    const extras = el("div.extras.stack", {}, this.review, this.advice.details, links, this.notes.element, this.advice.settings);
    const boards = el("div.boards", { "--rows": ROWS_ON_A_BOARD, ...boardSizes(board) }, el("div.side", {}, this.view.element, this.tip));
    this.element = el("div.game.assistant", {}, boards, el("div.panel", {}, this.#heading(), this.advice.lead, this.dock, extras));
  }

  /** Draw the sheet as it now is. The row that was being entered outlasts changes to the others. */
  refresh() {
    const { allowed, limit } = this.sheet;
    fill(this.terms, [allowedTitle(allowed), limit && `Limit: ${counted(limit, "guess", "guesses")}`].filter(Boolean).join(" · "));
    this.#suspects = [];
    this.undo.disabled = !this.sheet.undoable;
    this.reviewButton.disabled = this.finalReview.disabled = true;
    this.reviewButton.hidden = this.sheet.won;
    fill(this.review);
    this.#enterNew();
    this.entry.editor.showKnown(this.sheet.clues);
    this.notes.update();
    this.advice.refresh();
  }

  /** Another screen takes over. */
  close() {
    this.#closing.abort();
    this.advice.stop();
  }

  press(event) {
    if (!this.entry.problem.isConnected || !isPlainKey(event)) return;
    if (event.key === "Escape" && this.#editing !== null) this.#enterNew();
    else if (event.key === "?" && this.#editing === null) this.hints.next();
    else this.entry.press(event);
  }

  #heading() {
    const name = boardName(this.board);
    const size = button(`Board: ${name}`, () => chooseBoard(this.sheet), { icon: "settings", kind: "wide", title: name });
    const paste = button("Paste", () => pasteGame(this.sheet), { icon: "copy" });
    return el("header.heading.with-tools", {}, el("h1", {}, "Assistant"), el("div.tools", {}, size, paste, this.undo), this.terms);
  }

  #enterNew() {
    this.#enter(null, storedDraft(this.board));
  }

  /** Start on the row at `index`, or on a new one. */
  #enter(index, draft) {
    const focused = this.element.contains(document.activeElement);
    this.#editing = index;
    this.#drawRows();
    fill(this.dock, this.#controls());
    this.hints.reset();
    this.entry.start(draft, index === null ? "Add row" : "Save row");
    if (focused && document.activeElement !== this.undo) this.dock.focus({ preventScroll: true });
    this.view.reveal(this.dock);
  }

  #drawRows() {
    const { clues, won } = this.sheet;
    const current = won && this.#editing === null ? null : { holes: this.entry.editor.holes };
    this.view.draw({ clues, current, length: Math.min(this.sheet.limit ?? Infinity, ROWS_ON_A_BOARD) });
    this.tip.textContent = clues.length
      ? "Tap a row to change or delete it."
      : "Playing somewhere else? Copy each guess and its answer here, or paste your notes.";
    if (this.#editing === null) return;
    const open = this.view.rows.querySelector(".current");
    open.querySelector(".number").textContent = this.#editing + 1;
    this.view.rows.children[this.#editing].replaceWith(open);
  }

  #controls() {
    if (this.#editing !== null) {
      const title = el("div.summary", {}, el("b.count", {}, `Changing row ${this.#editing + 1}`), button("Cancel", () => this.#enterNew()));
      return [title, this.entry.controls(button("Delete row", () => this.#delete(), { kind: "delete" }))];
    }
    if (!this.sheet.won) return [this.advice.summary, this.entry.controls(this.hints.button), this.hints.element];
    const again = button("Next game", () => this.#restart(), { kind: "primary" });
    return [this.advice.summary, el("div.pair-of-fields", {}, this.finalReview, again)];
  }

  #edited() {
    const { draft } = this.entry;
    this.view.score(draft.answer);
    this.hints.edited();
    if (this.#editing === null) storeDraft(this.board, draft);
  }

  #assessed(position) {
    this.#suspects = suspects(position);
    this.view.mark(this.#suspects);
    this.reviewButton.disabled = this.finalReview.disabled = !position.remaining || !this.sheet.clues.length;
  }

  #use(row) {
    this.entry.editor.set(row);
    this.view.reveal(this.dock);
    announce(`Your row is ${describeRow(row, this.board)}. Now give its answer.`);
  }

  #edit(index) {
    const { guess, ...answer } = this.sheet.clues[index];
    const row = toRow(guess, this.board);
    this.#enter(index, { row, answer: answer.exact + answer.near > this.board.pegs ? null : answer });
    announce(`Changing row ${index + 1}: ${describeRow(row, this.board)}; ${describeAnswer(answer, this.board)}.`);
  }

  #save() {
    const { row, answer } = this.entry.draft;
    const { clues } = this.sheet;
    const index = this.#editing ?? clues.length;
    const news = `Row ${index + 1}, ${describeRow(row, this.board)}: ${describeAnswer(answer, this.board)}.`;
    if (this.#editing === null) storeDraft(this.board, null);
    const pasted = this.sheet.state.pasted && this.#editing !== null;
    const boards = this.sheet.boards.with(this.sheet.shown, clues.toSpliced(index, 1, { guess: spelled(row, this.board), ...answer }));
    const next = this.#editing === null && nextBoard(boards, this.board);
    if (next?.guess) storeDraft(this.board, { row: toRow(next.guess, this.board), answer: null });
    this.sheet.change({ ...showing(boards, next ? next.index : this.sheet.shown), pasted }, news);
  }

  #delete() {
    this.sheet.change({ clues: this.sheet.clues.toSpliced(this.#editing, 1) }, `Row ${this.#editing + 1} is deleted.`);
  }

  #restart() {
    this.notes.forget();
    storeDraft(this.board, null);
    this.sheet.change({ ...showing(this.sheet.boards.map(() => [])), pasted: false }, "The board is cleared. Undo brings the rows back.");
  }

  #review() {
    // A place of its own, so that a review which arrives after the rows have changed goes unseen.
    const place = el("div");
    fill(this.review, place);
    const { limit } = this.sheet;
    const address = this.sheet.address("/review", { limit: limit >= this.sheet.clues.length ? limit : null, ...this.sheet.allowed });
    showReview(place, { board: this.board, sides: { you: "You" }, load: () => get(address), mark: (side, rows) => this.view.mark(rows) });
  }
}
