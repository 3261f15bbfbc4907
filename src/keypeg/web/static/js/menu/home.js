// The first screen: one tap plays, and everything else is a choice away.

/** @import { Clue } from "../answers.js" */
/** @import { Page } from "../main.js" */
/** @import { Board } from "../pegs.js" */
/** @import { RoomSummary, Summary } from "./lists.js" */

import { allowedOn, withAllowed } from "../allowed.js";
import { fromMarks, legend, shapeOf } from "../answers.js";
import { get } from "../api.js";
import { BoardView } from "../board.js";
import { button, el, icon, openDialog } from "../dom.js";
import { attempt, field, form, problemLine } from "../forms.js";
import { setHelp, showHelp, showRules } from "../help.js";
import { plainBoard, shownName, WORD_BOARD } from "../pegs.js";
import { redraw } from "../redraw.js";
import { addressOf, openRoom } from "../table/room.js";
import { guessesIn, listGames, resumeLink, roomLink } from "./lists.js";
import { NewGameForm } from "./new-game.js";

const FIRST_GAMES = 3;

/** @typedef {{board: Board, clues: Clue[]}} Example */

/** @type {Example} Knuth's own example, one move before the end. */
const PEGS = {
  board: plainBoard(4, 6),
  clues: [
    { guess: "1122", exact: 1, near: 0 },
    { guess: "1344", exact: 0, near: 1 },
    { guess: "3526", exact: 1, near: 2 },
    { guess: "1462", exact: 1, near: 1 },
  ],
};

/** @type {Example} */
const WORDS = {
  board: { ...WORD_BOARD, shape: "marks" },
  clues: [
    { guess: "crane", ...fromMarks(["miss", "miss", "miss", "miss", "exact"], WORD_BOARD) },
    { guess: "spite", ...fromMarks(["near", "miss", "miss", "near", "exact"], WORD_BOARD) },
    { guess: "stove", ...fromMarks(["near", "near", "exact", "miss", "exact"], WORD_BOARD) },
  ],
};

/** @param {Page} page */
export async function homeScreen({ mount, signal }) {
  const games = el("div.stack");
  /** @param {Summary} game */
  const item = (game) =>
    resumeLink(addressOf(game), "Continue your game", `${shownName(game.title)} · ${guessesIn(game)} so far`);
  const more = "Show more games in progress";
  const [rooms, moreGames] = await Promise.all([
    /** @type {Promise<RoomSummary[]>} */ (get("/api/rooms")).catch(() => []),
    listGames(games, { filters: { unfinished: true }, first: FIRST_GAMES, item, more, kind: "quiet" }),
  ]);
  const showcase = el("aside.showcase", { "aria-label": "The rules in short" });
  /** @param {Example} example */
  const show = (example) => redraw(showcase, example, () => drawn(example));
  const newGame = new NewGameForm((board) => {
    if (signal.aborted) return;
    setHelp(() => showRules(board));
    show(board.words && shapeOf(board).marked ? WORDS : PEGS);
  });
  show(PEGS);
  const motto = el("p.muted", {}, "A row of pegs is hidden. Every guess tells you a little more.");
  const ways = el("span.small.muted", {}, "A friend by link, two at one device, a race or a challenge");
  const people = el("span", {}, el("b", {}, "Play with people"), ways);
  const wordGame = () => ({ way: newGame.choices.mode, level: newGame.choices.level, edition: "word" });
  const shortcuts = [
    shortcut("Word game", wordGame, WORDS, newGame),
    shortcut("Daily word", () => ({ daily: true, edition: "word" }), WORDS, newGame),
    shortcut("Daily code", () => ({ daily: true, edition: "classic" }), PEGS, newGame),
  ];
  const roomLinks = [
    rooms.slice(0, FIRST_GAMES).map(roomLink),
    rooms.length > FIRST_GAMES && el("a.button.quiet", { href: "/people" }, "All your games with people"),
  ];
  const statistics = el("a.button", { href: "#statistics" }, icon("chart"), "Statistics");
  const choices = el(
    "div.stack",
    {},
    el("header", {}, el("h1", {}, "Crack the code."), motto),
    el("div.shortcuts-row", {}, shortcuts),
    rooms.length > 0 && el("nav.stack.unfinished", { "aria-label": "Your games with people" }, roomLinks),
    games.hasChildNodes() && el("div.stack.unfinished", {}, games, moreGames),
    newGame.element,
    el("a.way.card", { href: "/people" }, icon("people"), people, icon("next")),
    el("div.shortcuts-row", {}, button("Play a game id", askForGameId, { icon: "copy" }), statistics),
  );
  mount(el("div.home", {}, choices, showcase));
}

/**
 * A button that starts an edition, and allows the guesses that are chosen in the form.
 * @type {(title: string, request: () => object, example: Example, newGame: NewGameForm) => HTMLElement}
 */
function shortcut(title, request, { board }, { game, element, problem }) {
  const allowed = () => allowedOn(game.chooser.chosen, board);
  const open = () => attempt(() => openRoom({ ...request(), ...allowed() }), problem);
  const control = button(withAllowed(title, allowed()), open);
  element.addEventListener("change", () => control.lastElementChild?.replaceChildren(withAllowed(title, allowed())));
  return control;
}

function askForGameId() {
  const input = el("input", { autocapitalize: "off", autocomplete: "off", spellcheck: "false", autofocus: true });
  const [problem, play] = [problemLine(), el("button.button.primary", {}, "Play this code")];
  const how = "Paste it here, alone or with the result that came with it.";
  openDialog(
    "Play a friend’s code",
    el("p.muted", {}, `Every finished game has an id that deals the same secret again. ${how}`),
    form(() => openRoom({ game_id: input.value }), problem, field("Game id", input), problem, play),
  );
}

/** @param {Example} example */
function drawn({ board, clues }) {
  const view = new BoardView(board, { label: "An example game" });
  view.draw({ clues, length: 6, secret: {} });
  view.element.ariaHidden = "true";
  return [view.element, el("div", {}, legend(board), button("How to play", showHelp, { icon: "help", kind: "quiet" }))];
}
