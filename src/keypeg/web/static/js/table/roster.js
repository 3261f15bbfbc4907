// Looking after who is in a room: a host's list of players, and the requests to be let back in.

/** @import { Room, Seat } from "./room.js" */
/** @import { Actions } from "./screen.js" */

import { announce, button, el, openDialog } from "../dom.js";
import { attempt, checkbox, form, problemLine } from "../forms.js";
import { named } from "./heading.js";
import { hasCrowd, isHost, players } from "./room.js";

/** @type {(room: Room, actions: Actions) => void} */
export function showPlayers(room, { reseat }) {
  const problem = problemLine();
  /** @param {Seat} seat */
  function line({ number, name }) {
    const input = el("input", { value: name, autocomplete: "off", "aria-label": `Name of ${name}` });
    const save = button("Rename", null, { type: "submit", hidden: true });
    input.oninput = () => (save.hidden = false);
    const remove = () => attempt(() => reseat({ kind: "remove", number }).then(() => row.remove()), problem);
    const fields = el("div.link", {}, input, save, button("Remove", remove, { "aria-label": `Remove ${name}` }));
    const rename = async () => {
      await reseat({ kind: "rename", number, name: input.value });
      save.hidden = true;
      announce("Renamed.");
    };
    const row = form(rename, problem, fields);
    return row;
  }
  /** @param {boolean} on */
  const lock = (on) => reseat({ kind: on ? "lock" : "unlock" }).catch(({ message }) => problem.append(message));
  const list = players(room).map(line);
  const said = list.length
    ? "Type over a name to change it. Someone who is removed can join again, unless the room is locked."
    : "Nobody has joined yet.";
  openDialog("Players", checkbox("Lock the room", room.locked, lock), problem, list, el("p.small.muted", {}, said));
}

/**
 * The requests for a seat that this player can answer.
 * @type {(room: Room, actions: Actions) => HTMLElement[]}
 */
export function requests(room, { reseat }) {
  const mayAnswer = isHost(room) || (room.you && !hasCrowd(room));
  const asked = room.seats.filter(({ number, asking }) => asking && (mayAnswer || room.yours.includes(number)));
  return asked.map((seat) => {
    const [{ number, asking }, problem] = [seat, problemLine()];
    /** @type {(label: string, kind: string) => HTMLElement} */
    const answer = (label, kind) => button(label, () => attempt(() => reseat({ kind, number, asking }), problem));
    const what = room.yours.includes(number)
      ? [el("b", {}, "take over your seat")]
      : ["go on as ", el("b", {}, named(seat))];
    const said = el("p", {}, "Someone asks to ", what, ". Check that their screen shows ", el("b", {}, asking), ".");
    return el("div.card.cluster", {}, said, answer("Let them in", "admit"), answer("Refuse", "refuse"), problem);
  });
}
