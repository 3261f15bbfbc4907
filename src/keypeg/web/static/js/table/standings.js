// The panel that shows a crowd: a card with each player's key pegs, and the ranking with their reviews.

/** @import { Connection } from "./network.js" */
/** @import { Room, Seat } from "./room.js" */

import { answerKeys, clueRow } from "../answers.js";
import { BoardView } from "../board.js";
import { showReview } from "../coach/review.js";
import { button, capitalized, counted, el, openDialog } from "../dom.js";
import { redraw } from "../redraw.js";
import { named } from "./heading.js";
import { breakers, isHost } from "./room.js";

/** @type {Partial<Record<Seat["state"], string>>} */
const ENDINGS = { "gave up": "left", "out of guesses": "out" };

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
    redraw(this.#ranking, ranked && seats, () => ranked && seats.length > 0 && this.#table(room));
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

  /**
   * Whoever may see a player's colours may also open that player's review.
   * @param {Room} room
   */
  #table(room) {
    const all = breakers(room);
    const ordered = [
      ...room.ranking.map((number) => room.seats[number]),
      ...all.filter(({ state }) => state !== "found"),
    ];
    const scored = room.round > 1;
    const rows = ordered.map((seat, at) => {
      const found = seat.state === "found";
      const reviewable = seesColors(seat) && seat.state !== "playing";
      const cells = [
        found && el("span.place", {}, at + 1),
        [named(seat), seat.hinted && el("span.tag", {}, "Hints")],
        found ? counted(seat.clues.length, "guess", "guesses") : capitalized(seat.state),
        found && clock(seat.seconds ?? 0),
        ...(scored ? [seat.points] : []),
        reviewable && button(`Review ${seat.name}`, () => this.#review(seat, room), { icon: "chart", kind: "bare" }),
      ].map((cell) => el("td", {}, cell));
      return el(seat.number === room.you?.seat ? "tr.own" : "tr", {}, cells);
    });
    const [place, review] = ["Place", "Review"].map((text) => el("span.sr-only", {}, text));
    const titles = [place, "Player", "Result", "Time", ...(scored ? ["Wins"] : []), review];
    const head = titles.map((title) => el("th", { scope: "col" }, title));
    const file = { href: `${this.connection.path}/results.csv?round=${room.round}`, download: "" };
    return el(
      "section.card.stack.ranking",
      { "aria-label": "Ranking" },
      el("header.cluster", {}, el("h2", {}, "Ranking"), all.some(seesColors) && el("a.button", file, "Download CSV")),
      el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows)),
    );
  }

  /** @type {(seat: Seat, room: Room) => void} */
  #review({ number, name, clues }, { board, round }) {
    const [rows, place] = [new BoardView(board, { label: "The guesses" }), el("div")];
    rows.draw({ clues });
    openDialog(name, rows.element, place).classList.add("reviewing");
    const load = () => this.connection.review(number, round);
    showReview(place, { board, sides: { [number]: name }, load, mark: (_, marked) => rows.mark(marked) });
  }
}

/**
 * @param {Seat} seat
 * @param {number} place From 1, or 0 for a seat that has not found the code.
 * @param {Room} room
 */
function racer(seat, place, { board }) {
  const ending = seat.state === "found" ? `in ${seat.clues.length}` : ENDINGS[seat.state];
  const badge = place > 0 && el("span.place", { "aria-label": `Number ${place}` }, place);
  const answers = seat.clues.map((clue) => (clue.guess ? clueRow(clue, board) : answerKeys(clue, board)));
  return [
    el("div.who", {}, badge, named(seat), ending && el("small", {}, ending)),
    seat.state !== "waiting" && el("div.answers", {}, answers),
  ];
}
