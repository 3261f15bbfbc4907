// The wooden boards on a table: two in a duel, and otherwise that of whoever guesses.

/** @import { Rows } from "../board.js" */
/** @import { Input } from "./input.js" */
/** @import { You } from "./room.js" */
/** @import { State } from "./state.js" */

import { boardSizes, BoardView } from "../board.js";
import { el } from "../dom.js";
import { keepFocus } from "../keys.js";
import { changed } from "../redraw.js";
import { hasCrowd, isDuel } from "./room.js";
import { controlsFor, entering } from "./state.js";

const LINGER_MS = 2500;

/** Where two boards do not fit, one folds down to its key pegs, and its name opens it. */
export class Boards {
  /** @type {number | null} The seat whose board was opened, in place of the one in play. */
  #chosen = null;

  /**
   * @param {Readonly<State>} state
   * @param {You} you
   * @param {Input} input
   */
  constructor(state, you, input) {
    const { room } = state;
    const [own, other] = [you.seat, 1 - you.seat];
    const pair = room.together ? [0, 1] : [own, other];
    const numbers = isDuel(room) ? pair : [room.seats[own].breaks ? own : other];
    this.state = state;
    this.input = input;
    this.sides = numbers.map((number) => {
      const view = new BoardView(room.board, { label: "Your guesses" });
      const title = el("button", { type: "button", onmousedown: keepFocus, onclick: () => this.open(number) });
      const element = el("div.side", {}, isDuel(room) && el("h2", {}, title), view.element);
      return { number, view, title, element };
    });
    const sizes = { ...boardSizes(room.board), "--rows": room.limit };
    const sides = this.sides.map(({ element }) => element);
    this.element = el(isDuel(room) ? "div.boards.pair" : "div.boards", sizes, sides);
    // At one device the turn passes at once, so the last guess stays in full for a moment.
    if (room.together && you.turn === "guess" && room.seats[other].clues.length) {
      this.#chosen = other;
      setTimeout(() => this.open(null), LINGER_MS);
    }
  }

  /** The board on which a row is entered, or which the player is watching. A bot's guess is in the controls too. */
  get active() {
    const { you } = this.state.room;
    const watching = controlsFor(this.state) === "hide" || (you?.clues.length && !you.turn && !you.result);
    const wanted = this.#chosen ?? (you && (watching ? 1 - you.seat : you.seat));
    return (this.sides.find(({ number }) => number === wanted) ?? this.sides[0]).view;
  }

  /** @param {number | null} seat With null, the board in play. */
  open(seat) {
    this.#chosen = seat;
    for (const { element, view } of this.sides) element.classList.toggle("active", view === this.active);
  }

  /** @type {(seat: number, rows: number[]) => void} */
  mark(seat, rows) {
    for (const { number, view } of this.sides) view.mark(number === seat ? rows : []);
  }

  /** @param {You} you */
  draw(you) {
    const { room, marked } = this.state;
    for (const { number, view, title } of this.sides) {
      const [own, name] = [number === you.seat, room.seats[number]?.name];
      const rows = own ? this.#own(you) : this.#other(you, number);
      const caption = own && !room.together ? "You" : (name ?? "Your friend");
      if (changed(title, caption)) title.textContent = caption;
      if (!own) view.element.ariaLabel = `${name ?? "Your friend"}’s guesses`;
      view.onrow = own && you.turn === "guess" ? (index) => this.input.copy(index) : null;
      if (changed(view, [rows, Boolean(view.onrow)])) view.draw(rows);
      // After the game the review marks the rows.
      if (own && !you.result) view.mark(marked);
      if (!own && you.turn === "score") view.score(this.input.scorer.answer);
    }
    this.open(this.#chosen);
  }

  /** @type {(you: You) => Rows} */
  #own(you) {
    const { holes, locks } = this.input.editor;
    return {
      clues: you.clues,
      length: you.last_row,
      sent: this.state.queue.flatMap(({ kind, row }) => (kind === "guess" && row ? [row] : [])),
      current: entering(this.state) === "guess" ? { holes, locks } : null,
      secret: { code: you.secret },
    };
  }

  /** @type {(you: You, number: number) => Rows} */
  #other(you, number) {
    const { room, queue } = this.state;
    // A host has no one opponent, and gets a board only to choose the code on.
    const seat = hasCrowd(room) ? undefined : room.seats.at(number);
    const guessing = seat?.bot ? controlsFor(this.state) === "score" : seat?.state === "playing" && !room.together;
    // Until a friend has joined, they may be scanning the QR code from this screen.
    const sent = !room.together && queue.find(({ kind }) => kind === "hide")?.row;
    const code = seat && (sent || you.code);
    return {
      clues: seat?.clues ?? [],
      current: guessing ? { guess: seat?.pending } : null,
      length: hasCrowd(room) ? 0 : you.last_row,
      secret: entering(this.state) === "hide" ? { holes: this.input.editor.holes } : { code },
    };
  }
}
