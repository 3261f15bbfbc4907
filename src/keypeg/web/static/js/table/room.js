// A room as the server shows it to one player. Every game is one: against the AI, seat 1 holds a bot.
// docs/api.md describes each field.

/** @import { Answer } from "../answers.js" */
/** @import { Sentence } from "../message.js" */
/** @import { Board } from "../pegs.js" */

import { post } from "../api.js";
import { recall, remember } from "../memory.js";

/**
 * @typedef {object} Seat
 * @property {number} number
 * @property {string} name
 * @property {boolean} bot
 * @property {boolean} breaks Whether it has a code to find in this round.
 * @property {"choosing" | "waiting" | "playing" | "found" | "gave up" | "out of guesses" | "unfinished"} state
 * @property {(Answer & {guess: string | null})[]} clues Each guess is null while its colours are private.
 * @property {string | null} pending A bot's guess that waits for its score.
 * @property {boolean} hinted
 * @property {number} points The match score.
 * @property {number | null} seconds The time in which it found the code.
 * @property {boolean} again Whether it has asked for a rematch.
 * @property {boolean} gone Whether its player has left, or been removed.
 * @property {number | null} asking The number on the screen of someone who asks for this seat.
 */

/** @typedef {"hide" | "guess" | "ai-guess" | "score" | "start" | "resign" | "end" | "again"} MoveKind */

/**
 * @typedef {object} Result
 * @property {"win" | "loss" | "draw" | null} outcome
 * @property {string} headline
 * @property {string} comment
 * @property {string | null} secret The code that was sought.
 * @property {string | null} game_id
 * @property {string | null} share The answers as text, which give no colour away.
 */

/**
 * @typedef {object} You The seat that this page plays.
 * @property {number} seat
 * @property {number} step It grows with each move, and a move is played only at the step that it names.
 * @property {number} last_row The limit, until the other side of a duel has found the code.
 * @property {MoveKind | null} turn The move that the game awaits.
 * @property {MoveKind[]} may The other moves that can be made.
 * @property {string} status What the seat is doing or waiting for, as a sentence.
 * @property {string | null} code What it hid, if that may be shown.
 * @property {boolean} chose Whether it has hidden a code.
 * @property {string | null} secret What it is after, once that may be shown.
 * @property {(Answer & {guess: string})[]} clues
 * @property {(Sentence & {row: number})[]} remarks Why a repeated letter got its marks.
 * @property {Result | null} result
 */

/**
 * @typedef {object} Terms What is settled before the first move.
 * @property {Board} board
 * @property {string} name The board in words.
 * @property {number} limit
 * @property {boolean} strict
 * @property {boolean} hard
 * @property {string} challenge What the player is up against.
 */

/**
 * @typedef {object} Play
 * @property {string} key
 * @property {"you-guess" | "ai-guesses" | "duel" | "friend" | "friend-duel" | "race" | "challenge"} way
 * @property {string | null} level Null between people.
 * @property {string | null} day The date of a daily code.
 * @property {boolean} replay Whether the player has been dealt this code before.
 * @property {boolean} sampled Whether the bot has chosen from a sample of the codes.
 * @property {boolean} hints Whether they are allowed.
 * @property {boolean} together Whether both seats are at this device.
 * @property {"waiting" | "playing" | "over"} phase
 * @property {number} round
 * @property {number} revision It grows with every change.
 * @property {Seat[]} seats
 * @property {number[]} ranking The seats that have found the code, the best first.
 * @property {number[]} yours The seats that this browser holds.
 * @property {You | null} you Null for someone without a seat.
 * @property {string | null} link The invitation.
 * @property {string | null} note Why others cannot follow the link, if they cannot.
 * @property {string | null} short_code
 * @property {string | null} closed Why nobody can join, if that is so.
 * @property {boolean} locked
 * @property {number | null} asking The number by which this browser asks for a seat.
 * @property {Result | null} result How a crowd's game ended, for someone without a seat.
 * @property {number} patience The seconds until those who wait may go on alone.
 */

/** @typedef {Terms & Play} Room */

const OPENING_MS = 60_000;

/** @param {Room} room */
export const hasCrowd = ({ way }) => way === "race" || way === "challenge";

/** @param {Room} room */
export const isDuel = ({ way }) => way === "duel" || way === "friend-duel";

/** @param {Room} room */
export const isHost = (room) => hasCrowd(room) && room.yours.includes(0);

/** @param {Room} room */
export const breakers = ({ seats }) => seats.filter((seat) => seat.breaks);

/** @param {Room} room */
export const botOf = ({ seats }) => seats.find((seat) => seat.bot);

/**
 * Everyone who is in the room, apart from a crowd's host.
 * @param {Room} room
 */
export const players = (room) => room.seats.slice(hasCrowd(room) ? 1 : 0).filter(({ gone }) => !gone);

/**
 * Whether anything can still happen. Between people there may be another round, or a seat to hand over.
 * @param {Room} room
 */
export const canChange = ({ phase, level }) => phase !== "over" || !level;

/**
 * The room after a reply or an event of its stream. An event "seats" lists only those that have
 * changed. One that comes late changes nothing.
 * @type {(room: Room, news: Partial<Room> & {revision: number}) => Room}
 */
export function merged(room, news) {
  if (news.revision < room.revision) return room;
  const seats = [...room.seats];
  for (const seat of news.seats ?? []) seats[seat.number] = seat;
  return { ...room, ...news, seats };
}

/** @param {{key: string, level?: string | null}} room */
export const addressOf = ({ key, level }) => (level ? `/#game/${key}` : `/people#${key}`);

/**
 * Open a room, and go to it. `request` is the body of POST /api/rooms. Until a game has been shown,
 * the same request keeps its id, so that asking again after a lost reply opens no second room.
 * @param {object} request
 * @param {(address: string) => void} go
 */
export async function openRoom(request, go = (address) => location.assign(address)) {
  const asked = JSON.stringify(request);
  const earlier = /** @type {{asked?: string, id?: string}} */ (recall("opening", {}));
  const id = earlier.asked === asked ? earlier.id : crypto.getRandomValues(new Uint32Array(4)).join("-");
  remember("opening", { asked, id });
  /** @type {Room} */
  const room = await post("/api/rooms", { ...request, request_id: id }, { signal: AbortSignal.timeout(OPENING_MS) });
  go(addressOf(room));
}
