// The end of a round: how it went, and what to do next.

/** @import { Room, You } from "./room.js" */
/** @import { Move } from "./state.js" */

import { copyButton } from "../clipboard.js";
import { button, el, range } from "../dom.js";
import { attempt, problemLine } from "../forms.js";
import { nouns, peg, pegRow, plainBoard, shownName } from "../pegs.js";
import { named } from "./heading.js";
import { openRoom } from "./room.js";

/** @param {Room} room */
export const resultOf = (room) => room.you?.result ?? room.result;

/**
 * The code that was sought. At one device, the boards show both.
 * @param {Room} room
 */
export function secretLine(room) {
  const { board, together, level, you, seats } = room;
  const secret = !together && resultOf(room)?.secret;
  const unsettled = level === "dodger" && you && seats[you.seat].state !== "found";
  const was = el("span.small.muted", {}, `The ${nouns(board).code} ${unsettled ? "could have been" : "was"}`);
  return secret && el("p.secret", { "--pegs": board.pegs }, was, pegRow(secret, board));
}

/**
 * `review` opens the review, and is null if there is nothing to review.
 * @type {(room: Room, play: (move: Move) => void, review: (() => void) | null) => HTMLElement | null}
 */
export function resultPanel(room, play, review) {
  const result = resultOf(room);
  if (!result) return null;
  const { outcome, headline, comment, share, game_id: id } = result;
  const { level, together, you } = room;
  const problem = problemLine();
  const again = level ? () => attempt(() => openRoom({ again: room.key }), problem) : () => play({ kind: "again" });
  const awaited = you && nextRound(room, you);
  const caption = el("span.muted", {}, "Game id, for a friend to try");
  const links = [
    el("a", { href: level ? "/#" : "/people" }, "Choose another game"),
    level && el("a", { href: "/#statistics" }, "Statistics"),
  ];
  return el(
    `div.result.${together ? "win" : (outcome ?? "win")}`,
    {},
    el("h2", {}, headline),
    el("p", {}, comment),
    secretLine(room),
    awaited && el("p.remark.small", {}, awaited),
    el(
      "div.next",
      {},
      you && (level || you.may.includes("again")) && button(againLabel(room, you), again, { kind: "primary" }),
      review && button("Review", review, { icon: "chart" }),
      share && copyButton("Copy result", share.replace(/.+/, shownName)),
    ),
    problem,
    id && el("p.game-id.small", {}, caption, el("code", {}, id), copyButton("Copy the game id", id, { kind: "bare" })),
    you && el("p.links.small", {}, links),
  );
}

/** @type {(room: Room, you: You) => string} */
function againLabel({ level, way, seats }, you) {
  if (level) return "Play again";
  if (way === "race") return "Race again";
  if (seats[1 - you.seat].again) return "Accept the rematch";
  return way === "friend" ? "Rematch: swap roles" : "Rematch";
}

/**
 * Who the next round is waiting for, if anyone.
 * @param {Room} room
 * @param {You} you
 */
function nextRound({ way, phase, seats }, you) {
  if (way === "race" && you.seat > 0) {
    return phase === "over" ? "If the host starts another race, you will be in it." : you.status;
  }
  const asking = seats.find((seat) => seat.again);
  if (!asking) return null;
  if (asking.number !== you.seat) return [named(asking), " wants a rematch."];
  return ["Waiting for ", named(seats[1 - you.seat]), " to accept the rematch."];
}

/**
 * A handful of pegs thrown up from `origin`. Under reduced motion they never show.
 * @param {Element} origin
 */
export function celebrate(origin) {
  const { x, y, width, height } = origin.getBoundingClientRect();
  /** @type {(low: number, high: number) => string} */
  const between = (low, high) => `${low + Math.random() * (high - low)}px`;
  const thrown = range(36).map((index) => {
    const start = { "--x": between(x, x + width), "--y": `min(${y + height / 2}px, 70vh)` };
    const flight = { "--dx": between(-260, 260), "--dy": between(-340, -40), "--peg": between(10, 24) };
    return el("span", { ...start, ...flight }, peg(index % 6, plainBoard(4, 6)));
  });
  const confetti = document.body.appendChild(el("div.confetti", { "aria-hidden": true }, thrown));
  setTimeout(() => confetti.remove(), 1400);
}
