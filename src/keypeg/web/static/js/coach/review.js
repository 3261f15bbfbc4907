// A finished game against best play: a chart with a column for each guess, and its verdict.

import { failure } from "../api.js";
import { button, capitalized, definitions, el, fill, segmented } from "../dom.js";
import { message } from "../message.js";
import { nouns, pegRow } from "../pegs.js";

// Guesses lost, from which a move is drawn as a slip and as a mistake.
const [SLIP, MISTAKE] = [0.1, 0.5];

/**
 * Fill `place` with a review. `sides` names each side that guessed, and the first is shown at once.
 * `load(side)` fetches its review, and `mark(side, rows)` follows each choice of a row.
 */
export function showReview(place, { board, sides, load, mark }) {
  const body = el("div.stack", { "aria-live": "polite" });
  const heading = el("h2", { tabindex: -1 }, "Review");
  const [first, second] = Object.keys(sides);
  let asking = 0;

  async function show(side) {
    const mine = ++asking;
    fill(body, el("p.muted", {}, "Comparing each guess with best play…"));
    const review = await load(side).catch(failure);
    if (mine !== asking || !body.isConnected) return;
    if (review instanceof Error) return fill(body, el("p.problem", {}, message(review, board), button("Try again", () => show(side))));
    fill(body, reviewed(review, board, (row) => mark(side, [row])));
    place.scrollIntoView({ block: "nearest" });
  }

  const choice = second && segmented("Whose guesses", sides, first, show);
  fill(place, el("section.card.stack.review", { "aria-label": "Review" }, heading, choice, body));
  heading.focus();
  show(first);
}

function reviewed(review, board, mark) {
  const { rows, weakest } = review;
  const { code } = nouns(board);
  const verdict = el("div.verdict", { "--pegs": board.pegs });
  const choose = (index) => {
    columns.forEach((column, at) => (column.ariaPressed = at === index));
    fill(verdict, details(rows[index], index + 1, index + 1 === weakest, review.dodged, board));
    mark(index + 1);
  };
  const height = (count) => Math.log(Math.max(count, 1)) / Math.log(Math.max(rows[0].before, 2));
  const columns = rows.map((row, index) => {
    const grade = row.lost >= MISTAKE ? "mistake" : row.lost >= SLIP ? "slip" : "sound";
    const label = `Row ${index + 1}: ${codes(row, "before")} to ${codes(row, "after")} ${code}s, ${figure(row.lost, row.estimated)} guesses lost`;
    return el(
      `button.column.${grade}`,
      { type: "button", "aria-label": label, onclick: () => choose(index), "--before": height(row.before), "--after": height(row.after) },
      el("span.plot", {}, el("span.count", {}, compact(row.before)), el("span.cut"), el("span.left")),
      el("b", {}, index + 1),
      el("span.lost", {}, `${row.estimated ? "≈" : ""}${row.lost.toFixed(2).replace(/^0\.00$/, "0").replace(/^0\./, ".")}`),
    );
  });
  choose((weakest ?? 1) - 1);
  const caption = el("figcaption.small.muted", {}, `Possible ${code}s before (pale) and after (solid) each guess, on a log scale. Below: guesses lost against best play.`);
  return [el("figure", {}, el("div.columns", {}, columns), caption), verdict, el("p.small.muted", {}, message(review, board))];
}

function details(row, number, weakest, dodged, board) {
  const facts = {
    [capitalized(`${nouns(board).code}s`)]: `${codes(row, "before")} → ${codes(row, "after")}`,
    "Guesses lost": figure(row.lost, row.estimated),
    ...(!dodged && { Luck: figure(row.luck, row.luck_estimated, "exceptZero") }),
  };
  return [
    el("div.cluster", {}, el("h3", {}, `Row ${number}`), pegRow(row.guess, board), weakest && el("span.tag", {}, "Weakest move")),
    el("dl.figures", {}, definitions(Object.entries(facts))),
    el("p", {}, message(row, board)),
  ];
}

const compact = (count) => count.toLocaleString("en", { notation: count < 1e4 ? "standard" : "compact" });
const codes = (row, when) => (row.counts_estimated ? `about ${compact(row[when])}` : row[when].toLocaleString("en"));

function figure(value, estimated, signDisplay = "auto") {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2, signDisplay };
  return `${estimated ? "about " : ""}${value.toLocaleString("en", digits)}`;
}
