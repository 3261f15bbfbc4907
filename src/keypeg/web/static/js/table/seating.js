// The cards that stand before a table: taking a seat, bringing one here, and handing one device over.

/** @import { Child } from "../dom.js" */
/** @import { Page } from "../main.js" */
/** @import { Room, You } from "./room.js" */
/** @import { Actions } from "./screen.js" */
/** @import { State } from "./state.js" */

import { post } from "../api.js";
import { BoardView } from "../board.js";
import { button, capitalized, el, openDialog } from "../dom.js";
import { attempt, field, form, nameInput, problemLine } from "../forms.js";
import { nouns } from "../pegs.js";
import { named, title } from "./heading.js";
import { pathOf } from "./network.js";
import { addressOf, hasCrowd } from "./room.js";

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
 * For someone with the invitation and no seat.
 * @type {(state: State, actions: Actions) => HTMLElement}
 */
export function joinCard(state, actions) {
  const { room, unseated } = state;
  const [name, problem] = [nameInput("name", { autofocus: true }), problemLine()];
  const submit = button("Join", null, { kind: "primary.confirm", type: "submit" });
  const number = el("p.short-code", {}, el("span", {}, "Your number is"), el("strong", {}, room.asking));
  const who = hasCrowd(room) ? "the host" : "your friend";
  const invites = [
    el("p", {}, el("b", {}, named(room.seats[0])), ` ${INVITES[room.way]}`),
    el("p.small.muted", {}, room.challenge),
    room.closed
      ? el("p.remark", {}, `${capitalized(room.closed)}.`)
      : form(() => actions.join(name.value), problem, field("Your name", name), problem, submit),
  ];
  return card(
    room,
    unseated && el("p.problem", { role: "alert" }, unseated),
    room.asking ? [number, el("p", {}, `Tell it to ${who}, who can now let you in. Keep this page open.`)] : invites,
    button(room.asking ? "Ask for another seat" : "I already have a seat", () => askForSeat(state.room, actions)),
    hasCrowd(room) && el("a.button", { href: `${addressOf(room)}/watch` }, "Watch, or show on a projector"),
    el("a.small", { href: "/people" }, "Start a game of your own"),
  );
}

/** @type {(room: Room, actions: Actions) => void} */
function askForSeat(room, { reseat }) {
  const seats = room.seats.filter(({ gone }) => !gone).toSorted((a, b) => a.name.localeCompare(b.name));
  const problem = problemLine();
  const choices = seats.map(({ number, name }) => {
    const ask = () => attempt(() => reseat({ kind: "ask", number }).then(() => dialog.close()), problem);
    return button(hasCrowd(room) && !number ? `${name}, the host` : name, ask);
  });
  const how = "Choose your name, and ask to be let back in. Your guesses are waiting.";
  const dialog = openDialog("Who are you?", el("p.muted", {}, how), el("div.cluster", {}, choices), problem);
}

/**
 * For someone who has opened a seat's private link. It takes a press, since a link may also be
 * opened by whatever makes its preview.
 * @type {(page: Page, key: string, token: string) => void}
 */
export function claimScreen({ mount, replace }, key, token) {
  const [problem, submit] = [problemLine(), button("Continue here", null, { kind: "primary.confirm", type: "submit" })];
  const claim = async () => replace(addressOf(await post(`${pathOf(key)}/seating`, { kind: "claim", token })));
  const said = el("p", {}, "This private link brings your seat to this browser, with all its moves.");
  const other = button("Go on without it", () => replace(addressOf({ key })), { kind: "quiet" });
  mount(el("div.card.stack.notice", {}, el("h1", {}, "Your seat"), said, form(claim, problem, problem, submit, other)));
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
