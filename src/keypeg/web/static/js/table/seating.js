// The two cards that stand before a table: giving a name to take a seat, and handing one device over.

/** @import { Child } from "../dom.js" */
/** @import { Room, You } from "./room.js" */

import { BoardView } from "../board.js";
import { button, capitalized, el } from "../dom.js";
import { field, form, nameInput, problemLine } from "../forms.js";
import { nouns } from "../pegs.js";
import { named, title } from "./heading.js";

/** @type {Partial<Record<Room["way"], string>>} */
const INVITES = {
  friend: "invites you to play.",
  "friend-duel": "challenges you to a duel.",
  race: "invites you to a race.",
  challenge: "has hidden a code for you.",
};

/** @type {(room: Room, ...content: Child[]) => HTMLElement} */
function card(room, ...content) {
  const shield = new BoardView(room.board, { label: `The hidden ${nouns(room.board).code}` });
  shield.draw({ clues: [], secret: {} });
  const heading = el("header.heading", {}, el("div.cluster", {}, title(room)));
  return el("div.card.stack.notice", {}, heading, shield.element, content);
}

/**
 * For someone with the link and no seat. `join(name)` fails with the server's refusal.
 * @type {(room: Room, join: (name: string) => Promise<unknown>) => HTMLElement}
 */
export function joinCard(room, join) {
  const [name, problem] = [nameInput("name", { autofocus: true }), problemLine()];
  const submit = button("Join", null, { kind: "primary.confirm", type: "submit" });
  return card(
    room,
    el("p", {}, el("b", {}, named(room.seats[0])), ` ${INVITES[room.way]}`),
    el("p.small.muted", {}, room.challenge),
    room.closed
      ? el("p.remark", {}, `${capitalized(room.closed)}.`)
      : form(() => join(name.value), problem, field("Your name", name), problem, submit),
    el("a.small", { href: "/people" }, "Start a game of your own"),
  );
}

/**
 * Between two at one device, before a code is hidden and before it is first guessed at.
 * @type {(room: Room, you: You, ready: () => void) => HTMLElement}
 */
export function handOverCard(room, you, ready) {
  const [next, other] = [you.seat, 1 - you.seat].map((number) => named(room.seats[number]));
  const { code } = nouns(room.board);
  const [label, ...said] =
    you.turn === "hide"
      ? ["Nobody is looking", other, ", look away while ", next, ` hides a ${code}.`]
      : ["Start guessing", `The ${code} is hidden. Pass the device to `, next, "."];
  return card(room, el("h2", {}, said), button(label, ready, { kind: "primary.confirm", autofocus: true }));
}
