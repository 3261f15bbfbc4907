// Lists of the player's games.

import { failure, get } from "../api.js";
import { button, counted, el, fill, icon } from "../dom.js";
import { problemLine } from "../forms.js";
import { option } from "../options.js";
import { boardLabel } from "../table/room.js";

/**
 * @typedef {object} Summary One of the player's games against the AI.
 * @property {string} key
 * @property {string} mode
 * @property {string} level
 * @property {string} board
 * @property {string | null} day
 * @property {string} started
 * @property {"win" | "loss" | "draw" | null} outcome
 * @property {number} length
 * @property {boolean} hinted
 * @property {boolean} replay
 */

/** @typedef {{key: string, title: string, status: string}} RoomSummary An open room between people. */

const MORE_GAMES = 15;

/**
 * "Duel · Expert · 5×8".
 * @param {Summary} game
 */
export function gameTitle({ mode, level, day, board }) {
  const names = day ? ["Daily"] : [option("modes", mode)?.title, option("levels", level)?.title];
  return [...names, boardLabel(board)].join(" · ");
}

/** @param {Summary} game */
export const guessesIn = (game) => counted(game.length, "guess", "guesses");

/** @type {(href: string, title: string, detail: string) => HTMLElement} */
export const resumeLink = (href, title, detail) =>
  el("a.resume", { href }, el("span", {}, el("b", {}, title), el("span.small", {}, detail)), icon("next"));

/**
 * Fill `list` with the `first` of the games that `filters` select, the one played last first.
 * Gives the button that adds more, which hides when there are none, and the line for its failure.
 * @param {HTMLElement} list
 * @param {{filters: object, first: number, item: (game: Summary) => HTMLElement, more: string, kind?: string}} options
 */
export async function listGames(list, { filters, first, item, more, kind }) {
  const problem = problemLine();
  const control = button(more, () => add(MORE_GAMES).catch((error) => fill(problem, failure(error).message)), { kind });

  /** @param {number} count */
  async function add(count) {
    const offset = list.children.length;
    /** @type {Summary[]} */
    const games = await get("/api/games", { ...filters, offset, count: count + 1 });
    // The button was pressed twice.
    if (offset !== list.children.length) return;
    list.append(...games.slice(0, count).map(item));
    fill(problem);
    control.hidden = games.length <= count;
    if (offset) list.querySelectorAll("a")[offset]?.focus();
  }

  await add(first);
  return [problem, control];
}
