// Figures by mode, level and board, and the list of past games.

/** @import { Bar } from "../chart.js" */
/** @import { Child } from "../dom.js" */
/** @import { Page } from "../main.js" */
/** @import { Summary } from "./lists.js" */

import { failure, get } from "../api.js";
import { barChart } from "../chart.js";
import { button, counted, definitions, el, fill, icon } from "../dom.js";
import { field, problemLine } from "../forms.js";
import { titles } from "../options.js";
import { shownName } from "../pegs.js";
import { addressOf } from "../table/room.js";
import { guessesIn, listGames } from "./lists.js";

/**
 * @typedef {object} Statistics
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} hinted
 * @property {number} streak
 * @property {number} best_streak
 * @property {number[]} games_by_length The codes that the player found in one guess, in two, and so on.
 * @property {number[]} lasted The same for the player's codes that the AI found.
 * @property {number} held_out Those that it did not find.
 * @property {string[]} boards All that have been played on, whatever the filters.
 */

const FIRST_GAMES = 15;
const OUTCOMES = { win: "Won", loss: "Lost", draw: "Draw", open: "Continue" };

/**
 * `query` holds the filters. They are kept in the address, so that Back and a reload find them.
 * @type {(page: Page, query: string) => Promise<void>}
 */
export async function statisticsScreen({ mount, signal }, query) {
  /** @type {Record<string, Record<string, string>>} */
  const filters = { mode: titles("modes"), level: { ...titles("levels"), daily: "Daily" } };
  const known = [...new URLSearchParams(query)].filter(([name, value]) => name === "board" || filters[name]?.[value]);
  const chosen = new URLSearchParams(known);
  const [figures, past] = [el("div.stack", { "aria-live": "polite" }), el("div.stack")];
  let asking = 0;

  async function draw() {
    const mine = ++asking;
    // A daily code has no level, so it stands among the levels as one of its own.
    const daily = chosen.get("level") === "daily" && { level: null, daily: true };
    const wanted = { ...Object.fromEntries(chosen), ...daily };
    const list = el("ol.past");
    const [statistics, more] = await Promise.all([
      /** @type {Promise<Statistics>} */ (get("/api/statistics", wanted, { signal })),
      listGames(list, { filters: wanted, first: FIRST_GAMES, item: pastGame, more: "Show more" }),
    ]);
    if (mine === asking) {
      fill(figures, summary(statistics, chosen.get("mode")));
      fill(past, list.hasChildNodes() ? [list, more] : el("p.muted", {}, "Your games will be listed here."));
    }
    return statistics;
  }

  function drawAgain() {
    draw().catch((error) => fill(figures, fill(problemLine(), failure(error).message), button("Try again", drawAgain)));
  }

  /** @type {(label: string, name: string, options: Record<string, string>) => HTMLElement} */
  function filter(label, name, options) {
    const entries = Object.entries({ "": "All", ...options }).map(([value, text]) =>
      el("option", { value, selected: value === chosen.get(name) }, text),
    );
    const select = el("select", { "aria-label": label }, entries);
    select.onchange = () => {
      if (select.value) chosen.set(name, select.value);
      else chosen.delete(name);
      history.replaceState(null, "", `#statistics/${chosen}`);
      drawAgain();
    };
    return field(label, select);
  }

  const { boards: played } = await draw();
  const boards = Object.fromEntries([...played, ...chosen.getAll("board")].map((name) => [name, shownName(name)]));
  const fields = [
    filter("Mode", "mode", filters.mode),
    filter("Level", "level", filters.level),
    filter("Board", "board", boards),
  ];
  const back = el("a.button.bare", { href: "#", "aria-label": "Back" }, icon("back"));
  mount(
    el(
      "div.statistics",
      {},
      el("header.cluster", {}, back, el("h1", {}, "Statistics")),
      el("section.card.stack", { "aria-label": "Figures" }, el("div.filters", {}, fields), figures),
      el("section.card.stack", { "aria-label": "Past games" }, el("h2", {}, "Past games"), past),
    ),
  );
}

/** @type {(statistics: Statistics, mode: string | null) => Child} */
function summary(statistics, mode) {
  const { games, wins, draws, hinted, streak, best_streak: best, lasted, held_out: heldOut } = statistics;
  const figures = Object.entries({ Games: games, Wins: wins, Streak: streak, "Best streak": best });
  const tiles = definitions(figures.map(([name, value]) => [name, value.toLocaleString("en")]));
  const asides = [
    `${Math.round((100 * wins) / games)}% won`,
    draws && counted(draws, "draw"),
    hinted && `${hinted} with hints`,
  ];
  /** @type {(counts: number[]) => Bar[]} */
  const byLength = (counts) => counts.map((value, index) => ({ label: index + 1, value }));
  const hidden = lasted.length || heldOut ? [...byLength(lasted), { label: "Held out", value: heldOut }] : [];
  const hiding = mode === "ai-guesses";
  return [
    el("dl.figures.large", {}, tiles),
    games > 0 && el("p.small.muted", {}, asides.filter(Boolean).join(" · ")),
    !hiding && chart("Guesses to find the code", byLength(statistics.games_by_length), "You have found no code yet."),
    (hiding || hidden.length > 0) && chart("How long your codes lasted", hidden, "You have hidden no code yet."),
  ];
}

/** @type {(title: string, bars: Bar[], instead: string) => Child} */
function chart(title, bars, instead) {
  const most = Math.max(...bars.map(({ value }) => value));
  const picked = bars.map((bar) => ({ ...bar, strong: bar.value === most }));
  return [el("h2", {}, title), bars.length ? barChart(title, picked) : el("p.muted", {}, instead)];
}

/** @param {Summary} game */
function pastGame(game) {
  const when = new Date(game.started).toLocaleDateString(undefined, { dateStyle: "medium" });
  const details = [guessesIn(game), game.hinted && "with hints", game.replay && "replay", when];
  const detail = el("span.small.muted", {}, details.filter(Boolean).join(" · "));
  const text = el("span", {}, el("b", {}, shownName(game.title)), detail);
  const outcome = game.outcome ?? "open";
  return el("li", {}, el("a", { href: addressOf(game) }, text, el(`span.tag.${outcome}`, {}, OUTCOMES[outcome])));
}
