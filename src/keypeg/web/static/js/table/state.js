// All that the table shows, and what follows from it. Nothing here draws or fetches.

/** @import { Answer } from "../answers.js" */
/** @import { Sentence } from "../message.js" */
/** @import { Row } from "../pegs.js" */
/** @import { MoveKind, Room } from "./room.js" */

import { hasCrowd, isDuel, isHost } from "./room.js";

/**
 * @typedef {object} Move
 * @property {MoveKind} kind
 * @property {Row} [row] What is hidden or guessed.
 * @property {Answer} [answer] A score. With none, the server works it out.
 * @property {boolean} [automatic] Whether the page makes it, and not the player.
 */

/**
 * @typedef {object} State
 * @property {Room} room
 * @property {Move[]} queue The moves that the server has not confirmed. The first is on its way.
 * @property {Sentence | null} problem Why the last key, tap or move did nothing.
 * @property {string | null} trouble Why requests are not getting through.
 * @property {number[]} marked The player's rows that a hint or a refusal speaks of.
 * @property {boolean} autoScore Whether the server answers a bot's guesses.
 * @property {boolean} overdue Whether the room's patience has run out.
 * @property {boolean} watching Whether this is the view for a projector, which takes no seat.
 * @property {string | null} unseated Why the player has no seat after all.
 * @property {boolean} choosing Whether a race's host is entering its code.
 * @property {string | null} handedOver At one device, the last `handOver` that was confirmed.
 */

/** @type {(room: Room, autoScore: boolean, watching: boolean) => State} */
export const initialState = (room, autoScore, watching) => ({
  room,
  watching,
  unseated: null,
  queue: [],
  problem: null,
  trouble: null,
  marked: [],
  autoScore,
  overdue: false,
  choosing: false,
  handedOver: null,
});

/**
 * The player's own moves that are on their way.
 * @param {State} state
 */
export const unconfirmed = ({ queue }) => queue.filter((move) => !move.automatic);

/**
 * The move that is due, if it needs nothing from the player.
 * @param {State} state
 */
export function automaticTurn({ room: { you }, autoScore }) {
  return you?.turn === "ai-guess" || (you?.turn === "score" && autoScore) ? you.turn : null;
}

/**
 * The move that the controls are laid out for. While a bot thinks, that is its score.
 * @param {State} state
 */
export function controlsFor({ room: { you }, choosing }) {
  if (choosing && you?.may.includes("hide")) return "hide";
  if (you?.turn === "score" || you?.turn === "ai-guess") return "score";
  return you?.turn === "hide" || you?.turn === "guess" ? you.turn : null;
}

/**
 * The move that the controls take just now. Where nobody else has a turn in between, the next guess
 * can be entered while the last is on its way.
 * @param {State} state
 */
export function entering(state) {
  const { room, queue } = state;
  if (!queue.length) return automaticTurn(state) ? null : controlsFor(state);
  const takingTurns = isDuel(room) && (room.together || room.level);
  const rowsLeft = room.you ? room.you.last_row - room.you.clues.length - queue.length : 0;
  return !takingTurns && rowsLeft > 0 && queue.every(({ kind }) => kind === "guess") ? "guess" : null;
}

/**
 * Whether "start" or "end" can be sent now. Only a host need not wait.
 * @type {(state: State, kind: MoveKind) => boolean}
 */
export const allowed = ({ room, overdue }, kind) => Boolean(room.you?.may.includes(kind)) && (overdue || isHost(room));

/**
 * Whether the table shows the whole crowd and no board, as a host sees it on a projector.
 * @param {State} state
 */
export function isOverview(state) {
  const { you, seats } = state.room;
  return hasCrowd(state.room) && !(you && seats[you.seat].breaks) && !controlsFor(state);
}

/**
 * At one device, names the moment before a code is hidden or first guessed at. Otherwise null.
 * @param {Room} room
 */
export function handOver({ together, round, you, seats }) {
  return together && you?.turn && seats.every((seat) => !seat.clues.length) ? `${round} ${you.seat} ${you.turn}` : null;
}

/**
 * What has to be done before the table is shown, if anything.
 * @param {State} state
 */
export function seating({ room, handedOver, watching }) {
  if (!room.you) return watching && hasCrowd(room) ? null : "join";
  return handOver(room) && handOver(room) !== handedOver ? "hand over" : null;
}
