// The panel that shows a crowd: a card with each player's key pegs, and the ranking with their reviews.
// The rankings of a room's earlier rounds are here too.

/** @import { Connection } from "./network.js" */
/** @import { Room, Seat } from "./room.js" */

import { answerKeys, clueRow } from "../answers.js";
import { failure } from "../api.js";
import { BoardView } from "../board.js";
import { showReview } from "../coach/review.js";
import { button, capitalized, counted, el, fill, icon, openDialog, range } from "../dom.js";
import { redraw } from "../redraw.js";
import { named } from "./heading.js";
import { secretLine } from "./result.js";
import { breakers, hasCrowd, isHost } from "./room.js";

/** @param {number} seconds */
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {Seat} seat */
const seesColors = (seat) => Boolean(seat.clues[0]?.guess);

export class Standings {
  #ranking = el("div");
  #cards = el("ul.racers", { "aria-label": "Players" });
  element = el("div.standings.stack", {}, this.#ranking, this.#cards);

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /** @param {Room} room */
  draw(room) {
    const seats = breakers(room);
    // A challenge goes on for days, so its host sees the ranking grow.
    const growing = room.way === "challenge" && (isHost(room) || !room.you);
    const ranked = room.phase === "over" || (growing && seats.some(({ state }) => state !== "playing"));
    redraw(this.#ranking, ranked && seats, () => ranked && seats.length > 0 && ranking(room, this.connection));
    while (this.#cards.children.length > seats.length) this.#cards.lastChild?.remove();
    this.#cards.dataset.size = seats.length > 48 ? "tiny" : seats.length > 15 ? "small" : "large";
    seats.forEach((seat, at) => {
      const card = /** @type {HTMLElement} */ (
        this.#cards.children[at] ?? this.#cards.appendChild(el("li.racer.wood"))
      );
      const place = room.ranking.indexOf(seat.number) + 1;
      card.dataset.state = seat.state;
      card.style.order = String(place || seats.length + 1);
      card.hidden = ranked && seat.state !== "playing";
      redraw(card, [seat, place], () => racer(seat, place, room));
    });
  }
}

/**
 * A dialog with any earlier round of the room.
 * @type {(room: Room, connection: Connection) => void}
 */
export function showRounds({ round }, connection) {
  const rounds = range(round - 1).map((before) =>
    el("option", { value: round - 1 - before }, `Round ${round - 1 - before}`),
  );
  const [choice, place] = [el("select", { onchange: show, "aria-label": "Round" }, rounds), el("div.stack")];

  async function show() {
    const wanted = choice.value;
    const room = await connection.earlier(Number(wanted)).catch(failure);
    if (wanted !== choice.value) return;
    if (room instanceof Error) fill(place, el("p.problem", {}, room.message), button("Try again", show));
    else fill(place, secretLine(room), ranking(room, connection));
  }

  openDialog("Earlier rounds", choice, place);
  show();
}

/**
 * Whoever may see a player's colours may also open that player's review.
 * @type {(room: Room, connection: Connection) => HTMLElement}
 */
function ranking(room, connection) {
  const all = breakers(room);
  const ordered = [
    ...room.ranking.map((number) => room.seats[number]),
    ...all.filter(({ state }) => state !== "found"),
  ];
  const scored = room.round > 1 && hasCrowd(room);
  const rows = ordered.map((seat, at) => {
    const found = seat.state === "found";
    const reviewable = seesColors(seat) && seat.state !== "playing";
    const cells = [
      found && el("span.place", {}, at + 1),
      [named(seat), seat.hinted && el("span.tag", {}, "Hints")],
      found ? counted(seat.clues.length, "guess", "guesses") : capitalized(seat.state),
      found && clock(seat.seconds ?? 0),
      ...(scored ? [seat.points] : []),
      reviewable &&
        button(`Review ${seat.name}`, () => review(seat, room, connection), { icon: "chart", kind: "bare" }),
    ].map((cell) => el("td", {}, cell));
    return el(seat.number === room.you?.seat ? "tr.own" : "tr", {}, cells);
  });
  const [place, last] = ["Place", "Review"].map((text) => el("span.sr-only", {}, text));
  const titles = [place, "Player", "Result", "Time", ...(scored ? ["Wins"] : []), last];
  const head = titles.map((title) => el("th", { scope: "col" }, title));
  const file = { href: `${connection.path}/results.csv`, download: "", title: "The results of every round" };
  return el(
    "section.card.stack.ranking",
    { "aria-label": "Ranking" },
    el("header.cluster", {}, el("h2", {}, "Ranking"), all.some(seesColors) && el("a.button", file, "Download CSV")),
    el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows)),
  );
}

/** @type {(seat: Seat, room: Room, connection: Connection) => void} */
function review({ number, name, clues }, { board, round }, connection) {
  const [rows, place] = [new BoardView(board, { label: "The guesses" }), el("div")];
  rows.draw({ clues });
  openDialog(name, rows.element, place).classList.add("reviewing");
  const load = () => connection.review(number, round);
  showReview(place, { board, sides: { [number]: name }, load, mark: (_, marked) => rows.mark(marked) });
}

/**
 * @param {Seat} seat
 * @param {number} place From 1, or 0 for a seat that has not found the code.
 * @param {Room} room
 */
function racer(seat, place, { board }) {
  const ending =
    seat.state === "found"
      ? `in ${seat.clues.length}`
      : !["waiting", "playing"].includes(seat.state) && capitalized(seat.state);
  const hinted =
    seat.hinted && el("span.hinted", { role: "img", "aria-label": "With hints", title: "With hints" }, icon("bulb"));
  const badge = place > 0 && el("span.place", { "aria-label": `Number ${place}` }, place);
  const answers = seat.clues.map((clue) => (clue.guess ? clueRow(clue, board) : answerKeys(clue, board)));
  return [
    el("div.who", {}, badge, named(seat), hinted, ending && el("small", {}, ending)),
    seat.state !== "waiting" && el("div.answers", {}, answers),
  ];
}
