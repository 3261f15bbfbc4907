// The card in which a move is entered: whose turn it is, the controls for that turn, and what is said of it.

/** @import { Hints } from "../coach/hints.js" */
/** @import { Input } from "./input.js" */
/** @import { You } from "./room.js" */
/** @import { State } from "./state.js" */

import { shapeOf } from "../answers.js";
import { button, el } from "../dom.js";
import { keepFocus } from "../keys.js";
import { message } from "../message.js";
import { emptyRow, nouns, pegRow } from "../pegs.js";
import { changed, redraw } from "../redraw.js";
import { named } from "./heading.js";
import { botOf } from "./room.js";
import { controlsFor, entering, unconfirmed } from "./state.js";
import { latestRemark, prompt } from "./wording.js";

export class Controls {
  prompt = el("h2.prompt");
  element = el("div.controls");
  remark = el("div.remark.small");
  /** The row whose remark the player has closed. */
  #closed = 0;

  /**
   * @param {Readonly<State>} state
   * @param {Input} input
   * @param {Hints} hints
   */
  constructor(state, input, hints) {
    this.state = state;
    this.input = input;
    this.hints = hints;
    this.confirm = button("", () => input.confirm(), { kind: "confirm" });
  }

  /** @param {You} you */
  draw(you) {
    const { state, confirm } = this;
    const { room, problem } = state;
    const { editor } = this.input;
    const kind = controlsFor(state);
    const sending = unconfirmed(state).length > 0;
    const said = prompt(state, you);
    redraw(this.prompt, said, () => [room.together && [named(room.seats[you.seat]), ": "], said]);
    this.prompt.hidden = Boolean(you.result);
    redraw(this.element, [kind, botOf(room)?.pending], () => kind && this.#controls(kind, you));
    this.element.hidden = !kind;
    this.element.inert = !entering(state);
    if (changed(editor, you.clues)) editor.showKnown(you.clues);

    const lacking = kind !== "score" && editor.progress;
    const ready = Boolean(entering(state)) && !lacking;
    const action = { hide: `Hide ${nouns(room.board).code}`, guess: "Check guess", score: "Confirm score" };
    const label = sending && !ready ? "Sending…" : lacking || (kind && action[kind]);
    redraw(confirm, label, () => label);
    confirm.classList.toggle("primary", !lacking && (ready || !sending));
    this.hints.button.disabled = sending;

    const remark = !problem && !sending && !you.result && !this.hints.element.hasChildNodes() && latestRemark(you);
    const open = remark && remark.row !== this.#closed && remark;
    const close = () => {
      this.#closed = you.clues.length;
      this.draw(state.room.you ?? you);
    };
    const look = { icon: "close", kind: "bare", onmousedown: keepFocus };
    const closer = () => button("Close the note", close, look);
    redraw(this.remark, open, () => open && [el("p", {}, message(open, room.board)), closer()]);
  }

  /** @type {(kind: "hide" | "guess" | "score", you: You) => HTMLElement[]} */
  #controls(kind, you) {
    const { room } = this.state;
    const { board } = room;
    const { editor, scorer } = this.input;
    if (kind !== "score") {
      const look = { icon: "dice", kind: "bare.outlined", "data-repeatable": true, onmousedown: keepFocus };
      const random = !board.words && button("Random code", () => editor.randomize(), look);
      const tool = kind === "hide" ? random : room.hints && this.hints.button;
      return [editor.tray, el("div.actions", {}, editor.tools, tool, this.confirm)];
    }
    /** @type {(label: string, code?: string | null) => HTMLElement[]} */
    const line = (label, code) => [el("span", {}, label), pegRow(code ?? emptyRow(board), board)];
    // Marks are given on the guess itself, which the scorer shows.
    const { marked } = shapeOf(board);
    const lines = [line(`Your ${nouns(board).code}`, you.code), !marked && line("Its guess", botOf(room)?.pending)];
    const compared = el(`div.compare.wood.${marked ? "above-marks" : ""}`, { "--pegs": board.pegs }, lines);
    return [el("div.board-space", {}, compared), el("div.scoring", {}, scorer.element, this.confirm)];
  }
}
