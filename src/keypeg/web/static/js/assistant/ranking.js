// The best few guesses with their values, and the value of the guess in the person's own row.

/** @import { Board, Row } from "../pegs.js" */

import { failure } from "../api.js";
import { button, el, fill } from "../dom.js";
import { keepFocus } from "../keys.js";
import { message } from "../message.js";
import { describeRow, pegRow, toRow } from "../pegs.js";

/**
 * @typedef {{guess: string, expected: number, proven: boolean, remarks: string}} Ranked
 * @typedef {object} Sources
 * @property {(own: string | null) => Promise<{top: Ranked[], own: Ranked | null}>} ask
 * @property {() => string | null} draft The guess in the row being entered, once it is whole.
 * @property {(row: Row) => void} onuse
 */

/**
 * Nothing is asked of the server until it is opened.
 * @type {(board: Board, sources: Sources) => HTMLElement}
 */
export function ranking(board, { ask, draft, onuse }) {
  const list = el("ol.ranked");
  const yours = el("div", { role: "status" });
  let asking = 0;

  /** @param {Ranked} ranked */
  const line = ({ guess, expected, proven, remarks }) => {
    const row = toRow(guess, board);
    const value = proven ? expected.toFixed(3) : `about ${expected.toFixed(2)}`;
    const label = `${describeRow(row, board)}: ${value} guesses, ${remarks}`;
    const use = { type: "button", "aria-label": label, onmousedown: keepFocus, onclick: () => onuse(row) };
    return el("button", use, pegRow(row, board), el("b", {}, value), el("small.muted", {}, remarks));
  };

  async function load() {
    const mine = ++asking;
    fill(yours, el("p.muted", {}, "Thinking…"));
    const found = await ask(draft()).catch(failure);
    if (mine !== asking) return;
    if (found instanceof Error)
      return fill(yours, el("p.problem", {}, message(found, board)), button("Try again", load));
    fill(
      list,
      found.top.map((ranked) => el("li", {}, line(ranked))),
    );
    fill(yours, found.own && el("div.ranked", {}, el("h3", {}, "Your guess"), line(found.own)));
  }

  const rate = () => (draft() ? load() : fill(yours, el("p.small", {}, "Put a whole guess in your row first.")));
  return el(
    "details.ranking-of-guesses",
    { ontoggle: () => asking || load() },
    el("summary", {}, "Compare guesses"),
    el("p.small.muted", {}, "How many guesses are still to come, on average:"),
    list,
    yours,
    button("Rate the guess in my row", rate),
  );
}
