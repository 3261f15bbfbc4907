// A table's heading: what is played, on what terms, and how the match or the crowd stands.

/** @import { Room, Seat } from "./room.js" */

import { allowedTitle } from "../allowed.js";
import { counted, el } from "../dom.js";
import { option } from "../options.js";
import { nouns } from "../pegs.js";
import { botOf, breakers, gameName, hasCrowd } from "./room.js";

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
    gameName(room),
    allowedTitle(room),
    hints && !level && "Hints allowed",
    replay && "Replay",
  ];
  return [el("h1", {}, name), tags.map((tag) => tag && el("span.tag", {}, tag))];
}

/**
 * The points of two friends, over all their rounds.
 * @param {Room} room
 */
export function matchScore(room) {
  const [first, second] = room.seats;
  if (room.level || hasCrowd(room) || !second) return null;
  const forGuesses = "The codemaker gets a point for each guess, and one more if the code holds out.";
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
 * How many of a crowd have come or finished, and during a race the code for latecomers.
 * @param {Room} room
 */
export function headCount(room) {
  const players = breakers(room);
  if (!players.length) return "Nobody has joined yet";
  if (room.phase !== "playing") return `${counted(players.length, "player")} in the room`;
  const finished = players.filter(({ state }) => state !== "playing").length;
  return [
    `${finished} of ${players.length} finished`,
    room.short_code && [" · Room code ", el("b", {}, room.short_code)],
  ];
}
