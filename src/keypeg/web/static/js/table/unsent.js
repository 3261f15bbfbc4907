// The moves that the server has not confirmed, kept in the browser so that a reload loses none.

/** @import { Move, State } from "./state.js" */

import { recall, remember } from "../memory.js";
import { toRow } from "../pegs.js";
import { unconfirmed } from "./state.js";
import { refusal } from "./wording.js";

/** @typedef {{round: number, seat: number, step: number, queue: Move[]}} Kept */

/** @param {State} state */
export function keepUnsent(state) {
  const [{ key, round, you }, queue] = [state.room, unconfirmed(state)];
  remember(`unsent.${key}`, you && queue.length ? { round, seat: you.seat, step: you.step, queue } : null);
}

/**
 * The kept moves that did not arrive. If the game has gone another way meanwhile, they are shown and not sent.
 * @type {(room: State["room"]) => Partial<State>}
 */
export function unsent({ key, round, you, board }) {
  const kept = /** @type {Kept | null} */ (recall(`unsent.${key}`));
  if (!kept || kept.round !== round || kept.seat !== you?.seat) return {};
  const made = you.step - kept.step;
  const tried = you.clues.map(({ guess }) => String(toRow(guess, board)));
  const rows = kept.queue.flatMap(({ kind, row }) => (kind === "guess" && row ? [row] : []));
  const lost = rows.filter((row) => !tried.includes(String(row)));
  if (!rows.slice(0, made).some((row) => lost.includes(row))) return { queue: kept.queue.slice(made) };
  const text = "This game has moved on elsewhere.";
  return { problem: refusal({ text, parts: [{ kind: "text", text }] }, undefined, lost) };
}
