// A table in play. Input and the network change the state here, and the drawing shows it.

/** @import { ApiError } from "../api.js" */
/** @import { Page } from "../main.js" */
/** @import { Sentence } from "../message.js" */
/** @import { Tools } from "./drawing.js" */
/** @import { Wanted } from "./network.js" */
/** @import { Room, You } from "./room.js" */
/** @import { Move, State } from "./state.js" */

import { shapeOf } from "../answers.js";
import { failure, get } from "../api.js";
import { Hints } from "../coach/hints.js";
import { Notes } from "../coach/notes.js";
import { announce, closeDialogs, el } from "../dom.js";
import { setHelp, showRules } from "../help.js";
import { recall, remember } from "../memory.js";
import { toCode } from "../pegs.js";
import { changed, redraw } from "../redraw.js";
import { Drawing } from "./drawing.js";
import { Input } from "./input.js";
import { Connection, pathOf } from "./network.js";
import { celebrate } from "./result.js";
import { addressOf, hasCrowd, merged } from "./room.js";
import { handOverCard, joinCard } from "./seating.js";
import { automaticTurn, handOver, initialState, isOverview, seating, unconfirmed } from "./state.js";
import { keepUnsent, unsent } from "./unsent.js";
import { news, refusal, unseated } from "./wording.js";

// Long enough to take in the last score before a bot's next guess lands.
const PAUSE_MS = 550;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Actions What a table's buttons do.
 * @property {(changes: Partial<State>) => void} change
 * @property {(move: Move) => void} play
 * @property {(name: string) => Promise<void>} join It fails with the server's refusal.
 * @property {(change: {kind: string} & Record<string, unknown>) => Promise<void>} reseat So does this.
 * @property {(on: boolean) => void} setAutoScore
 */

/** @type {(page: Page, key: string, seat: Wanted) => Promise<void>} */
export async function showTable(page, key, seat) {
  /**
   * For anyone but the host, the address of the host's view is the invitation.
   * @param {ApiError} error
   */
  const ongone = (error) => (error.status === 403 && seat === 0 ? page.replace(addressOf({ key })) : page.fail(error));
  const room = await /** @type {Promise<Room>} */ (get(pathOf(key), { seat })).catch(failure);
  if (page.signal.aborted) return;
  if (room instanceof Error) return ongone(room);
  remember("opening", null);
  setHelp(() => showRules(room.board));
  new Screen(room, seat, page, ongone).begin();
}

class Screen {
  /** @type {Drawing | null} Null while a card stands before the table. */
  #drawing = null;
  #leavingDrawing = new AbortController();
  /** @type {Move | null} The move that was sent last. */
  #sent = null;
  #trouble = el("div.offline", { role: "status" });
  #patience = 0;
  #pause = 0;

  /** @type {Actions} */
  #actions = {
    change: (changes) => this.#change(changes),
    play: (move) => this.#play(move),
    join: (name) => this.#ask("seats", { name }),
    reseat: (change) => this.#ask("seating", change),
    setAutoScore: (autoScore) => {
      remember("auto-score", autoScore);
      this.#change({ autoScore, problem: null });
    },
  };

  /**
   * @param {Room} room
   * @param {Wanted} seat
   * @param {Page} page
   * @param {(error: ApiError) => void} ongone
   */
  constructor(room, seat, page, ongone) {
    this.page = page;
    this.state = { ...initialState(room, recall("auto-score") === true, seat === "none"), ...unsent(room) };
    this.connection = new Connection(
      room.key,
      seat,
      {
        onnews: (data) => this.#advance(merged(this.state.room, data)),
        ontrouble: (trouble) => trouble === this.state.trouble || this.#change({ trouble }),
        ongone,
      },
      page.signal,
    );
    page.signal.addEventListener("abort", () => this.#leavingDrawing.abort());
  }

  begin() {
    const { room } = this.state;
    this.#settle();
    this.#drawing?.reveal();
    if (room.you?.turn && !room.you.step) announce(`${room.challenge} ${room.you.status}`);
  }

  /**
   * Change the state, draw it, and send the move that is next.
   * @param {Partial<State>} changes
   */
  #change(changes) {
    const state = Object.assign(this.state, changes);
    const { room, trouble, queue } = state;
    if (this.page.signal.aborted) return;
    redraw(this.#trouble, trouble, () => trouble && el("p", {}, trouble));
    if (changed(this.connection, [unconfirmed(state), room.you?.step])) keepUnsent(state);
    // All is built anew for each seat and round, so that nothing typed is left for the next.
    const card = seating(state);
    const shown = card ? [room.closed, room.asking, state.unseated] : isOverview(state);
    if (changed(this, [card, shown, card === "join" || room.round, room.you?.seat])) this.#build();
    this.#drawing?.draw();
    if (queue.length && queue[0] !== this.#sent && room.you) this.#send(queue[0], room.you);
    clearTimeout(this.#pause);
    const kind = !queue.length && !state.problem && automaticTurn(state);
    const pause = reducedMotion.matches ? 0 : PAUSE_MS;
    if (kind) this.#pause = setTimeout(() => this.#change({ queue: [{ kind, automatic: true }] }), pause);
  }

  /**
   * A change that the player made, which the page scrolls to. The others' moves scroll nothing.
   * @param {Partial<State>} changes
   */
  #changeInSight(changes) {
    this.#change(changes);
    this.#drawing?.reveal();
  }

  #build() {
    const { state } = this;
    const { room } = state;
    this.#leavingDrawing.abort();
    this.#leavingDrawing = new AbortController();
    this.#drawing = null;
    if (!seating(state)) {
      const tools = room.you && !isOverview(state) ? this.#tools(room.you, this.#leavingDrawing.signal) : null;
      this.#drawing = new Drawing(state, this.#actions, this.connection, tools);
    }
    const ready = () => this.#change({ handedOver: handOver(room) });
    const card = () => (room.you ? handOverCard(room, room.you, ready) : joinCard(state, this.#actions));
    this.page.mount([this.#trouble, this.#drawing?.element ?? card()]);
  }

  /** @type {(you: You, signal: AbortSignal) => Tools} */
  #tools({ seat }, signal) {
    const { state, connection } = this;
    const { board, key, round, level, hints: allowed } = state.room;
    const clues = () => state.room.you?.clues ?? [];
    const onedit = () => {
      hints.edited();
      if (state.room.you?.turn === "guess") this.#drawing?.boards?.open(null);
      this.#changeInSight(state.problem ? { problem: null, marked: [] } : {});
    };
    const input = new Input(
      state,
      {
        onedit,
        onmove: (move) => this.#play(move),
        onrefuse: (text) => this.#refuse({ text }),
        onhint: () => allowed && hints.next(),
      },
      signal,
    );
    const hints = new Hints({
      board,
      clues,
      editor: input.editor,
      ask: (wanted) => connection.coach("hint", wanted),
      onrows: (rows) => this.#changeInSight({ marked: rows ?? [] }),
    });
    const name = level ? `notes.${key}` : `notes.${key}.${round}.${seat}`;
    const notes = new Notes({ board, clues, name, deduce: allowed ? () => connection.coach("notes") : null, signal });
    return { input, hints, notes };
  }

  /** @type {(route: "seats" | "seating", body: Record<string, unknown>) => Promise<void>} */
  async #ask(route, body) {
    const refused = await this.connection.send(route, body);
    if (refused) throw refused;
  }

  /** @param {Sentence} problem */
  #refuse(problem) {
    const rows = problem.parts?.filter(({ kind }) => kind === "row").map(({ value }) => Number(value));
    this.#changeInSight({ problem, ...(rows?.length && { marked: rows }) });
    this.#drawing?.boards?.active.shake();
  }

  /** @param {Move} move */
  #play(move) {
    const { queue } = this.state;
    if (!move.row && queue.some(({ kind }) => kind === move.kind)) return;
    this.#drawing?.tools?.hints.reset();
    // The log for screen readers has named each peg of the code as it was entered.
    if (move.kind === "hide") document.querySelector("#announcer")?.replaceChildren();
    // Giving up does not wait for a bot that is thinking, or for a guess that is not getting through.
    this.#changeInSight({ queue: move.kind === "resign" ? [move] : [...queue, move], problem: null });
  }

  /**
   * A move leaves the queue as soon as the room moves on, but only its reply tells that it was played
   * and not another tab's, so it is sent until there is one.
   * @type {(move: Move, you: You) => Promise<void>}
   */
  async #send(move, { seat, step }) {
    const { state, connection } = this;
    const { board, round } = state.room;
    const { kind, row, answer } = (this.#sent = move);
    const fields = { ...(row && { code: toCode(row, board) }), ...(answer && shapeOf(board).fields(answer)) };
    const wanted = () => this.#sent === move || this.#sent?.kind !== "resign";
    const error = await connection.send("moves", { seat, round, step, kind, ...fields }, wanted);
    if (error?.status === 409 || error?.status === 403) await connection.reload();
    const { you, round: now } = state.room;
    const overtaken = you?.step !== step;
    if (!error || !wanted() || now !== round || you?.seat !== seat || (overtaken && (you.result || move.automatic))) {
      if (state.queue.includes(move)) this.#change({ queue: state.queue.filter((own) => own !== move) });
    } else if (kind === "resign" && overtaken) {
      // It is meant whatever has been played meanwhile.
      this.#play({ kind });
    } else this.#takeBack(move, error);
  }

  /**
   * The moves after a refused one were made in the belief that it had been played, so they are not sent.
   * @type {(move: Move, error: ApiError) => void}
   */
  #takeBack(move, error) {
    const dropped = this.state.queue.includes(move) ? this.state.queue.splice(0) : [];
    const later = dropped.slice(1).flatMap(({ row }) => (row ? [row] : []));
    const restored = this.#drawing?.tools?.input.takeBack(move.row);
    this.#refuse(refusal(error, restored ? undefined : move.row, later));
  }

  /** @param {Room} room */
  #advance(room) {
    const { state } = this;
    const before = state.room;
    if (room === before) return;
    const sameSeat = room.round === before.round && room.you?.seat === before.you?.seat;
    const moved = !sameSeat || room.you?.step !== before.you?.step;
    const ended = room.you?.result && !before.you?.result;
    state.room = room;
    state.unseated = room.you || room.asking ? null : (unseated(before, room) ?? state.unseated);
    if (moved || ended) {
      const queue = sameSeat && !ended ? state.queue.slice(1) : [];
      Object.assign(state, { queue, choosing: false, marked: [] });
    }
    if (moved || ended || room.phase !== before.phase) state.problem = null;
    if (!sameSeat && (room.you || before.you)) closeDialogs();
    this.#settle();

    const drawing = this.#drawing;
    if (moved || ended) drawing?.tools?.hints.reset();
    if (moved && sameSeat) drawing?.tools?.input.advanced();
    const watching = !hasCrowd(room) && !room.you?.turn && room.revision > before.revision;
    if (moved || watching) drawing?.reveal();
    const said = news(before, room);
    if (said) announce(said);
    if (ended) scrollTo(0, 0);
    if (ended && drawing && room.you?.result?.outcome === "win" && !room.replay) {
      celebrate(drawing.element.querySelector(".row.won") ?? drawing.dock);
    }
    drawing?.tools?.input.resume();
  }

  /** Show the room as it now stands, and wait for its next change. */
  #settle() {
    const { room } = this.state;
    this.connection.follow(room);
    clearTimeout(this.#patience);
    this.#patience = setTimeout(() => this.#change({ overdue: true }), room.patience * 1000 + 500);
    this.#change({ overdue: room.patience === 0 });
  }
}
