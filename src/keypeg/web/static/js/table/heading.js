// A table's heading: what is played, on what terms, and how the match or the crowd stands.

/** @import { Room, Seat } from "./room.js" */

import { allowedTitle } from "../allowed.js";
import { counted, el } from "../dom.js";
import { option } from "../options.js";
import { nouns, shownName } from "../pegs.js";
import { botOf, breakers, hasCrowd, players } from "./room.js";

/**
 * A name as text, kept from turning the words around it.
 * @param {Seat} seat
 */
export const named = (seat) => el("bdi", {}, seat.name);

/**
 * The title, with tags for the terms.
 * @param {Room} room
 */
export function title(room) {
  const { way, level, day, board, round, hints, replay } = room;
  const name = day ? `Daily ${nouns(board).code}` : option(level ? "modes" : "ways", way)?.title;
  const tags = [
    day ?? botOf(room)?.name,
    round > 1 && `Round ${round}`,
    shownName(room.name),
    allowedTitle(room),
    hints && !level && "Hints allowed",
    replay && "Replay",
  ];
  return [el("h1", {}, name), tags.map((tag) => tag && el("span.tag", {}, tag))];
}

/**
 * A tag for each side that has taken a hint. A crowd's are on its cards.
 * @param {Room} room
 */
export function hintTags(room) {
  /** @param {Seat} seat */
  const isOwn = ({ number }) => number === room.you?.seat && !room.together;
  const shown = room.seats.filter((seat) => seat.hinted && (isOwn(seat) || !hasCrowd(room)));
  return shown.map((seat) => el("span.tag", {}, isOwn(seat) ? "With hints" : [named(seat), " took a hint"]));
}

/**
 * The points of two friends, over all their rounds.
 * @param {Room} room
 */
export function matchScore(room) {
  const [first, second] = room.seats;
  if (room.level || hasCrowd(room) || !second) return null;
  const forGuesses =
    "The codemaker gets a point for each guess, and one more if the code holds out. Giving up concedes that much.";
  return el(
    "p.match",
    { title: room.way === "friend" ? forGuesses : "A win is a point." },
    el("span.sr-only", {}, "Match score: "),
    named(first),
    el("b", {}, `${first.points} : ${second.points}`),
    named(second),
  );
}

/**
 * How many of a crowd have come or finished, and the code for latecomers or that the room is locked.
 * @param {Room} room
 */
export function headCount(room) {
  const [present, racing] = [players(room).length, breakers(room)];
  const finished = racing.filter(({ state }) => state !== "playing").length;
  const count =
    room.phase === "playing" ? `${finished} of ${racing.length} finished` : `${counted(present, "player")} in the room`;
  const open = room.phase !== "waiting" && !room.closed && room.short_code;
  return [
    present || finished ? count : "Nobody has joined yet",
    room.locked && " · Locked",
    open && [" · Room code ", el("b", {}, open)],
  ];
}
