// The Puzzles page: it shows the puzzle that the address names, which at first is today's.

import { failure, get } from "../api.js";
import { button, el, fill, segmented } from "../dom.js";
import { setHelp } from "../help.js";
import { boardName, plainBoard } from "../pegs.js";
import { chooseBoard, showPuzzleHelp } from "./dialogs.js";
import { daily, fresh, go, GRADES, placeInAddress, today } from "./place.js";
import { progressOf } from "./progress.js";
import { PuzzleTable } from "./table.js";

const main = document.querySelector("main");
const heading = el("header.heading.with-tools");
let table = null;
let asking = null;

const shownBoard = () => table?.board ?? plainBoard(4, 6);

function titleOf({ day, seed }) {
  if (!day) return `Puzzle ${seed}`;
  const date = new Date(`${day}T12:00`);
  return day === today() ? "Today’s puzzle" : `Puzzle of ${Number.isNaN(date.getTime()) ? day : date.toLocaleDateString("en-GB", { dateStyle: "long" })}`;
}

function drawHeading(place) {
  const graded = (difficulty) => (place.day ? { day: place.day, difficulty } : { ...place, difficulty });
  const ticked = (grade) => [grade, GRADES[grade] + (progressOf(graded(grade)).outcome === "solved" ? " ✓" : "")];
  const grades = segmented("Grade", Object.fromEntries((table?.puzzle.grades ?? Object.keys(GRADES)).map(ticked)), place.difficulty, (grade) => go(graded(grade)));
  const grade = place.difficulty in GRADES ? place.difficulty : "easy";
  const tools = [
    place.day !== today() && button("Today’s", () => go(daily(grade)), { icon: "calendar" }),
    button("New", () => go(fresh(place, grade)), { icon: "dice" }),
    button(table ? `Board: ${boardName(table.board)}` : "Board", () => chooseBoard(place, shownBoard()), { icon: "settings", kind: "wide" }),
  ];
  fill(heading, el("h1", {}, titleOf(place)), el("div.tools", {}, tools), grades);
}

async function show() {
  const place = placeInAddress();
  const grading = document.activeElement?.type === "radio";
  asking?.abort();
  const { signal } = (asking = new AbortController());
  table?.close();
  table = null;
  const interim = (...content) => {
    drawHeading(place);
    fill(main, el("div.stack.puzzle-notice", {}, heading, el("div.card.stack", {}, content)));
  };
  interim(el("p.muted", { role: "status" }, "Making the puzzle…"));
  const puzzle = await get("/api/puzzles", place, { signal }).catch(failure);
  if (signal.aborted) return;
  if (puzzle instanceof Error) {
    const way = puzzle.status === 422 ? button("Go to today’s puzzle", () => go(daily("easy"))) : button("Try again", show);
    return interim(el("p.problem", { role: "alert" }, puzzle.message), way);
  }
  table = new PuzzleTable(place, puzzle, heading, () => drawHeading(place));
  drawHeading(place);
  fill(main, table.element);
  scrollTo(0, 0);
  if (grading) heading.querySelector(":checked")?.focus();
}

setHelp(() => showPuzzleHelp(shownBoard()));
addEventListener("keydown", (event) => table?.press(event));
addEventListener("hashchange", show);
show();
