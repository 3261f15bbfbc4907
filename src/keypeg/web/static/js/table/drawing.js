// The table, drawn from its state: the boards, and beside them a column of panels.

/** @import { Hints } from "../coach/hints.js" */
/** @import { Notes } from "../coach/notes.js" */
/** @import { Input } from "./input.js" */
/** @import { Connection } from "./network.js" */
/** @import { You } from "./room.js" */
/** @import { Actions } from "./screen.js" */
/** @import { State } from "./state.js" */

import { legend } from "../answers.js";
import { showReview } from "../coach/review.js";
import { el } from "../dom.js";
import { checkbox, problemLine } from "../forms.js";
import { message } from "../message.js";
import { nouns, pegRow } from "../pegs.js";
import { changed, redraw } from "../redraw.js";
import { Boards } from "./boards.js";
import { goingOnButtons, hostButtons, leavingButtons, seatButtons } from "./buttons.js";
import { Controls } from "./controls.js";
import { headCount, hintTags, matchScore, title } from "./heading.js";
import { invitation } from "./invitation.js";
import { resultOf, resultPanel } from "./result.js";
import { botOf, breakers, hasCrowd, isDuel, players } from "./room.js";
import { requests } from "./roster.js";
import { Standings } from "./standings.js";
import { automaticTurn, controlsFor, unconfirmed } from "./state.js";

const SAMPLED = "This board is too large to weigh every code, so the AI chose from a sample.";

/** @typedef {{input: Input, hints: Hints, notes: Notes}} Tools What a player at a board has to hand. */

/** A drawing serves one seat for one round. In the overview it has no tools and no board, and the panels fill the page. */
export class Drawing {
  #hinted = el("span.hint-tags");
  #requests = el("div.stack.requests", { role: "status" });
  #challenge = el("p.challenge.small.muted");
  #score = el("div", { role: "status" });
  #invitation = el("div.card.invites");
  #hidden = el("div");
  #result = el("div");
  #problem = problemLine();
  #goingOn = el("div.stack");
  #buttons = el("div.cluster");
  #options = el("div");
  #sampled = el("p.small.muted", {}, SAMPLED);
  #notes = el("div");
  #review = el("div");
  #legend = el("div");

  /**
   * @param {Readonly<State>} state
   * @param {Actions} actions
   * @param {Connection} connection
   * @param {Tools | null} tools
   */
  constructor(state, actions, connection, tools) {
    const { room } = state;
    const controls = tools && new Controls(state, tools.input, tools.hints);
    this.state = state;
    this.actions = actions;
    this.connection = connection;
    this.tools = tools;
    this.controls = controls;
    this.boards = tools && room.you && new Boards(state, room.you, tools.input);
    this.standings = new Standings(connection);
    const titled = el("div.cluster", {}, title(room), this.#hinted);
    const said = [this.#problem, this.#goingOn, controls?.remark, tools?.hints.element];
    const dock = { "aria-label": tools ? "Controls" : "Result", tabindex: -1 };
    this.dock = el("section.dock.card", dock, controls?.prompt, this.#result, controls?.element, said);
    const heading = el("header.heading", {}, titled, this.#challenge, this.#score, !tools && this.#buttons);
    const forPlayer = tools && [this.#buttons, this.#options, this.#notes, this.#review, this.#sampled];
    const extras = el("div.extras.stack", {}, forPlayer, this.standings.element, this.#legend);
    const panel = el("div.panel", {}, heading, this.#requests, this.#hidden, this.#invitation, this.dock, extras);
    const layout = tools ? `game.${isDuel(room) ? "duel" : ""}` : "overview";
    this.element = el(`div.table.${layout}`, { "data-way": room.way }, this.boards?.element, panel);
  }

  draw() {
    const { state, tools } = this;
    const { room, problem } = state;
    const { you } = room;
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && this.element.contains(focused);
    this.element.dataset.turn = resultOf(room) ? "over" : (automaticTurn(state) ?? controlsFor(state) ?? "wait");
    this.element.classList.toggle("pending", unconfirmed(state).length > 0);
    redraw(this.#problem, problem && [problem.text, problem.parts], () => problem && message(problem, room.board));
    const reviewable = this.#reviewable().length > 0;
    const again = room.seats.filter((seat) => seat.again);
    const ending = resultOf(room) && [you ?? room.result, room.phase, reviewable, again];
    const review = reviewable ? () => this.#showReview() : null;
    redraw(this.#result, ending, () => resultPanel(room, this.actions.play, review));
    const asked = room.seats.flatMap(({ asking }) => asking ?? []);
    redraw(this.#requests, asked, () => requests(room, this.actions));
    const inviting = tools
      ? !hasCrowd(room) && room.seats.length < 2 && !you?.turn
      : !room.locked && (room.phase === "waiting" || room.way === "challenge");
    redraw(this.#invitation, inviting && room.phase, () => inviting && room.phase !== "over" && invitation(room));
    if (hasCrowd(room) && controlsFor(state) !== "hide") this.standings.draw(room);
    if (tools && you) this.#drawSeat(you, tools);
    else this.#drawOverview();

    // A control that was pressed stays put in the page's order, but the next Enter is for the new turn.
    const spent = changed(this, [you?.step, state.queue.length]) && focused === this.controls?.confirm;
    if (!hadFocus) return;
    const stays = !spent && focused.isConnected && !focused.closest("[inert], [hidden]");
    (stays ? focused : this.dock).focus({ preventScroll: true });
  }

  /** Bring the row in play into sight, and the reason if there is a problem. */
  reveal() {
    if (this.state.room.you?.result) return;
    this.boards?.active.reveal(this.dock);
    if (this.state.problem) this.dock.scrollIntoView({ block: "nearest" });
  }

  /** @type {(you: You, tools: Tools) => void} */
  #drawSeat(you, { notes }) {
    const { state, actions } = this;
    const { room, problem, overdue } = state;
    const own = room.seats[you.seat];
    const noting = own.breaks && room.phase === "playing" && !you.result;
    const scoring = botOf(room)?.breaks && !you.result;
    this.boards?.draw(you);
    this.controls?.draw(you);
    const hinted = room.seats.map((seat) => seat.hinted);
    redraw(this.#hinted, hinted, () => hintTags(room));
    this.#sampled.hidden = !room.sampled;
    redraw(this.#challenge, !you.result, () => !you.result && room.challenge);
    redraw(this.#score, hasCrowd(room) || room.seats.map(({ points }) => points), () => matchScore(room));
    redraw(this.#goingOn, [you.may, you.turn, overdue, !problem], () => goingOnButtons(state, you, actions));
    redraw(this.#buttons, [noting, you.may, room.seats.length > 1, !you.result], () => [
      noting && notes.toggle,
      leavingButtons(state, you, actions),
      !state.choosing && seatButtons(state, you, actions, this.connection),
    ]);
    redraw(this.#options, scoring, () => {
      return scoring && checkbox("Score the AI’s guesses for me", state.autoScore, actions.setAutoScore);
    });
    redraw(this.#notes, noting, () => noting && notes.element);
    if (!changed(notes, [you.clues, you.turn, !you.result])) return;
    if (you.result) notes.forget();
    else notes.update(you.turn === "guess");
  }

  /** It is fit for a projector: a race shows no colour until it is over. */
  #drawOverview() {
    const { room, queue, overdue } = this.state;
    const { you, phase, board } = room;
    const states = breakers(room).map(({ state }) => state);
    this.dock.hidden = !resultOf(room) && !this.state.problem;
    const crowd = [phase, states, players(room).length, room.locked];
    redraw(this.#score, crowd, () => el("p.head-count", {}, headCount(room)));
    const facts = [you, room.yours, room.closed, phase, !states.length, queue, overdue];
    redraw(this.#buttons, facts, () => [
      you && seatButtons(this.state, you, this.actions, this.connection),
      you?.seat === 0 && hostButtons(this.state, you, this.actions),
    ]);
    redraw(this.#legend, phase, () => room.way === "race" && phase === "playing" && legend(board));
    // While others may be scanning the QR code from this screen, the code is folded away.
    const code = phase !== "over" && you?.code;
    redraw(this.#hidden, code, () => {
      const summary = el("summary", {}, `The ${nouns(board).code} that you hid`);
      return code && el("details.peek", {}, summary, el("p.secret", { "--pegs": board.pegs }, pegRow(code, board)));
    });
  }

  /** The seats whose guesses are on the table's boards, the player's own first. */
  #reviewable() {
    const { seats, you } = this.state.room;
    const shown = this.boards?.sides.flatMap(({ number }) => seats[number] ?? []) ?? [];
    const guessed = shown.filter(({ clues }) => clues.length);
    return guessed.sort((a, b) => Number(b.number === you?.seat) - Number(a.number === you?.seat));
  }

  #showReview() {
    const { board, round, you, together } = this.state.room;
    // Keys that are numbers would be put in order.
    const sides = this.#reviewable().map(({ number, name }) => [
      `seat ${number}`,
      number === you?.seat && !together ? "You" : name,
    ]);
    /** @param {string} side */
    const seatOf = (side) => Number(side.split(" ")[1]);
    showReview(this.#review, {
      board,
      sides: Object.fromEntries(sides),
      load: (side) => this.connection.review(seatOf(side), round),
      mark: (side, rows) => {
        this.boards?.open(seatOf(side));
        this.boards?.mark(seatOf(side), rows);
      },
    });
  }
}
