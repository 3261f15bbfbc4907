// Lists of the player's games.

import { failure, get } from "../api.js";
import { button, counted, el, fill, icon } from "../dom.js";
import { problemLine } from "../forms.js";
import { shownName } from "../pegs.js";
import { addressOf } from "../table/room.js";

/**
 * @typedef {object} Summary One of the player's games against the AI.
 * @property {string} key
 * @property {string} title
 * @property {string} level
 * @property {string} started
 * @property {"win" | "loss" | "draw" | null} outcome
 * @property {number} length
 * @property {boolean} hinted
 * @property {boolean} replay
 */

/** @typedef {{key: string, title: string, status: string, over: boolean, waiting: boolean}} RoomSummary */

const MORE_GAMES = 15;

/** @param {Summary} game */
export const guessesIn = (game) => counted(game.length, "guess", "guesses");

/** @type {(href: string, title: string, detail: string) => HTMLElement} */
export const resumeLink = (href, title, detail) =>
  el("a.resume", { href }, el("span", {}, el("b", {}, title), el("span.small", {}, detail)), icon("next"));

/**
 * A game between people, with how it stands. One that others wait for the player in stands out.
 * @param {RoomSummary} room
 */
export function roomLink(room) {
  const link = resumeLink(addressOf(room), shownName(room.title), room.status);
  link.classList.toggle("idle", !room.waiting);
  return link;
}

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
