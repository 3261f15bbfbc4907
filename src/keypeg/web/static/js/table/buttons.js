// The buttons for what can be done at a table besides entering a move.

/** @import { Child } from "../dom.js" */
/** @import { Connection } from "./network.js" */
/** @import { You } from "./room.js" */
/** @import { Actions } from "./screen.js" */
/** @import { State } from "./state.js" */

import { askFirst, button, el, icon, openDialog } from "../dom.js";
import { nouns } from "../pegs.js";
import { invitation, showOtherScreen } from "./invitation.js";
import { addressOf, breakers, canChange, hasCrowd, isHost } from "./room.js";
import { showPlayers } from "./roster.js";
import { showRounds } from "./standings.js";
import { allowed, automaticTurn, controlsFor } from "./state.js";

/** @typedef {(state: State, you: You, actions: Actions) => Child} Buttons */

const QUESTIONS = {
  leave: ["Leave the room?", "You give up a round that you have begun, and are in no further one.", "Leave"],
  resign: ["Give up?", "The game ends for you now, and counts as a loss.", "Give up"],
  end: ["End it now?", "Anyone who has not finished loses this round.", "End it"],
};

/** @param {Actions} actions */
const askToEnd = (actions) => () => askFirst(QUESTIONS.end, () => actions.play({ kind: "end" }));

/**
 * What any seat can do besides playing. The dialogs show the room as it is when they open.
 * @type {(state: State, you: You, actions: Actions, connection: Connection) => Child}
 */
export function seatButtons(state, you, actions, connection) {
  const { room } = state;
  const kind = you.seat || !hasCrowd(room) ? "quiet" : "";
  const leave = () =>
    actions.reseat({ kind: "remove", number: you.seat }).catch((problem) => actions.change({ problem }));
  return [
    room.round > 1 && button("Earlier rounds", () => showRounds(state.room, connection), { icon: "chart", kind }),
    canChange(room) &&
      button("Another screen", () => showOtherScreen(state.room, connection), { icon: "screen", kind }),
    hasCrowd(room) && you.seat > 0 && button("Leave", () => askFirst(QUESTIONS.leave, leave), { icon: "back", kind }),
  ];
}

/**
 * Ways to leave, below a player's controls.
 * @type {Buttons}
 */
export function leavingButtons({ room, choosing }, you, actions) {
  /** @type {(href: string, name: string, label: string) => HTMLElement} */
  const link = (href, name, label) => el("a.button.quiet", { href }, icon(name), label);
  const look = { icon: "flag", kind: "quiet" };
  if (choosing) {
    const back = () => actions.change({ choosing: false, problem: null });
    const kept = `${you.chose ? "earlier" : "dealt"} ${nouns(room.board).code}`;
    return button(`Back, and keep the ${kept}`, back, { ...look, icon: "back" });
  }
  return [
    you.may.includes("resign") &&
      (room.seats.length > 1
        ? button("Give up", () => askFirst(QUESTIONS.resign, () => actions.play({ kind: "resign" })), look)
        : button("Close the room", () => actions.play({ kind: "resign" }), look)),
    isHost(room) && you.seat > 0
      ? link(`${addressOf(room)}/host`, "people", "Host’s view")
      : !you.result && link(room.level ? "/#" : "/people", "plus", "New game"),
  ];
}

/**
 * Ways to go on when a player is held up: by a bot's turn that failed, or by someone who has walked away.
 * @type {Buttons}
 */
export function goingOnButtons(state, you, actions) {
  const { room, problem } = state;
  const primary = { kind: "primary" };
  if (problem && automaticTurn(state)) return button("Try again", () => actions.change({ problem: null }), primary);
  if (controlsFor(state) || room.together) return null;
  const why = !isHost(room) && el("p.small.muted", {}, "Nobody has moved for some minutes.");
  if (allowed(state, "start")) return [why, button("Start the race", () => actions.play({ kind: "start" }), primary)];
  return allowed(state, "end") && [why, button("End it without them", askToEnd(actions))];
}

/**
 * What the host of a race or a challenge can do.
 * @type {Buttons}
 */
export function hostButtons(state, you, actions) {
  const { room, queue } = state;
  const { way, phase } = room;
  const { code } = nouns(room.board);
  const racingToo = room.yours.length > 1;
  /** @type {typeof button} */
  const command = (label, onclick, options) => button(label, onclick, { disabled: queue.length > 0, ...options });
  const choose = () => actions.change({ choosing: true });
  const start = () => actions.play({ kind: "start" });
  const race = () =>
    actions.join(room.seats[0].name).then(
      () => location.assign(addressOf(room)),
      (problem) => actions.change({ problem }),
    );
  const invite = () => openDialog("Join the race", invitation(room));
  const openRace = way === "race" && !room.closed;
  const mayChoose = you.may.includes("hide") && !racingToo;
  return [
    way === "race" && phase === "waiting" && you.chose && el("span.tag", {}, `Your ${code} is set`),
    mayChoose && command(`${you.chose ? "Change" : "Choose"} the ${code}`, choose, { icon: "lock" }),
    openRace && phase !== "over" && !racingToo && !you.chose && command("Race too", race, { icon: "plus" }),
    racingToo && el("a.button", { href: addressOf(room) }, "Your board"),
    openRace && phase !== "waiting" && button("Invite", invite),
    button("Players", () => showPlayers(state.room, actions), { icon: "people" }),
    allowed(state, "end") &&
      command(phase === "waiting" ? "Close the room" : `End the ${way}`, askToEnd(actions), { icon: "flag" }),
    you.turn === "start" &&
      command("Start the race", start, { kind: "primary", disabled: queue.length > 0 || !breakers(room).length }),
  ];
}
