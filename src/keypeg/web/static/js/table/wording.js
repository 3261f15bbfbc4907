// What the table says in its own words. The server words the turn and the result.

/** @import { Sentence } from "../message.js" */
/** @import { Row } from "../pegs.js" */
/** @import { Room, You } from "./room.js" */
/** @import { State } from "./state.js" */

import { describeAnswer } from "../answers.js";
import { describeRow, nouns, toRow } from "../pegs.js";
import { botOf, hasCrowd } from "./room.js";
import { automaticTurn, controlsFor, unconfirmed } from "./state.js";

/**
 * The line above the controls.
 * @type {(state: State, you: You) => string}
 */
export function prompt(state, you) {
  const { room, problem } = state;
  const [move] = unconfirmed(state);
  if (move?.kind === "guess") return `Checking guess ${you.clues.length + 1}…`;
  if (move) return move.kind === "resign" ? "Giving up…" : "Sending…";
  if (problem && automaticTurn(state) === "ai-guess") return `It is ${botOf(room)?.name}’s turn`;
  if (room.way === "race" && controlsFor(state) === "hide") {
    return `Choose the ${nouns(room.board).code}, out of the racers’ sight`;
  }
  return you.status.replace(/\.$/, "");
}

/**
 * Why a browser that had a seat, or asked for one, has none now.
 * @type {(before: Room, room: Room) => string | null}
 */
export function unseated({ you, asking }, { seats }) {
  if (!you) return asking ? "You were not let in." : null;
  return seats[you.seat].gone ? "You are no longer in this room." : "Your seat has moved to another browser.";
}

/** @param {You} you */
export const latestRemark = ({ remarks, clues }) => remarks.find(({ row }) => row === clues.length);

/**
 * Why a move was refused. A row that has left the board is shown with the reason.
 * @type {(reason: Required<Sentence>, refused: Row | undefined, later: Row[]) => Sentence}
 */
export function refusal(reason, refused, later) {
  /** @param {string} text */
  const words = (text) => ({ kind: "text", text });
  /** @param {Row} value */
  const row = (value) => [{ kind: "code", text: "", value }, words(" ")];
  const unplayed = later.length ? [words(" Not played after it: "), ...later.flatMap(row)] : [];
  return { text: reason.text, parts: [...(refused ? row(refused) : []), ...reason.parts, ...unplayed] };
}

/**
 * What has happened since the room was as `before`, for a screen reader. A crowd's guesses would be too much.
 * @type {(before: Room, room: Room) => string}
 */
export function news(before, room) {
  const { you, board } = room;
  if (!you || !before.you) return "";
  const { code } = nouns(board);
  /** @param {string | null} text */
  const spelled = (text) => text && describeRow(toRow(text, board), board);
  const sentences = [];
  for (const { number, name, bot, clues, pending } of hasCrowd(room) ? [room.seats[you.seat]] : room.seats) {
    const own = number === you.seat && !room.together;
    const [rows, known] = own ? [you.clues, before.you.clues] : [clues, before.seats[number]?.clues ?? []];
    for (const [index, clue] of [...rows.entries()].slice(known.length)) {
      const row = `${own ? "Row" : `${name}, row`} ${index + 1}, ${spelled(clue.guess)}:`;
      sentences.push(`${bot ? `${name} gets` : row} ${describeAnswer(clue, board)}.`);
    }
    if (own && rows.length > known.length) sentences.push(latestRemark(you)?.text);
    if (pending && pending !== before.seats[number].pending) {
      sentences.push(`${name} guesses ${spelled(pending)}. Your ${code} is ${spelled(you.code)}.`);
    }
  }
  if (!you.result && you.status !== before.you.status) sentences.push(you.status);
  if (you.result && !before.you.result) {
    sentences.push(you.result.headline.replace(/[^.!]$/u, "$&."), you.result.comment);
    sentences.push(you.secret && `The ${code} was ${spelled(you.secret)}.`);
  }
  return sentences.filter(Boolean).join(" ");
}
