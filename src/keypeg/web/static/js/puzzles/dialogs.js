// The Puzzles page's dialogs: another board, the link to share, the worksheet, and the help.

import { legend } from "../answers.js";
import { failure, get } from "../api.js";
import { chosenFor, GameChooser } from "../chooser.js";
import { copyButton } from "../clipboard.js";
import { askFirst, button, el, fill, openDialog, segmented } from "../dom.js";
import { keyList } from "../help.js";
import { loadOptions } from "../options.js";
import { nouns } from "../pegs.js";
import { fresh, go, GRADES, nameOf } from "./place.js";

const COUNTS = [1, 4, 8, 12, 20];
const PEG_GRADES = {
  easy: "is solved one row at a time, with no trial and error.",
  medium: "also needs a supposition or two, each quickly refuted.",
  hard: "needs longer suppositions, or several rows weighed case by case.",
};
const WORD_GRADES = { easy: "leaves the least to be worked out.", medium: "leaves more.", hard: "leaves the most." };

export async function chooseBoard(place, board) {
  const body = el("div.stack");
  const dialog = openDialog("A puzzle on another board", body);
  const problem = el("p.problem", { role: "alert" });
  const loaded = await loadOptions().catch(failure);
  if (loaded instanceof Error) return fill(body, fill(problem, loaded.message));
  const onchange = () => {
    make.disabled = Boolean(chooser.fault);
    fill(problem);
  };
  const chooser = new GameChooser({ chosen: chosenFor(board), ownWords: false, onchange });
  // The puzzle is made before the dialog closes, so that a board which has none can be changed in place.
  const make = button("Make a puzzle", async () => {
    make.disabled = true;
    const wanted = fresh(chooser.request, "easy");
    const made = await get("/api/puzzles", wanted).catch(failure);
    onchange();
    if (made instanceof Error) fill(problem, made.message);
    else if (dialog.open) go(made.grades.includes(place.difficulty) ? { ...wanted, difficulty: place.difficulty } : wanted);
  }, { kind: "primary" });
  fill(body, chooser.element, problem, make);
}

export function share(place) {
  const link = el("input", { readonly: true, value: `${location.origin}${location.pathname}#${nameOf(place)}`, onfocus: () => link.select() });
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  openDialog(
    "Share this puzzle",
    el("label.field", {}, el("span", {}, "The link gives the same clues, and not the answer"), link),
    local && el("p.small.muted", {}, "This address is your own machine’s, so it works for anyone who runs Keypeg on theirs. For everyone else, print a worksheet."),
    copyButton("Copy the link", link.value, { kind: "primary", autofocus: true }),
  );
}

/** Ask before the answer is shown. `why` is said first. */
export function askToGiveUp(why, giveUp) {
  askFirst(["Show the solution?", `${why} The puzzle will not count as solved.`, "Show the answer", "Keep trying"], giveUp);
}

export function chooseWorksheet(place, { board, grades }) {
  const wanted = { count: "4", style: "pegs", mixed: "false" };
  const mixes = { false: `${GRADES[place.difficulty]}, this one first`, true: `${GRADES[grades[0]]} to ${grades.at(-1)}` };
  const open = el("a.button.primary", { target: "_blank", rel: "noopener" }, "Open the worksheet");
  const set = (changes) => (open.href = `/api/puzzles/worksheet?${nameOf(place)}&${new URLSearchParams(Object.assign(wanted, changes))}`);
  set({});
  openDialog(
    "A worksheet to print",
    el("p", {}, "It fits A4 and Letter, and has the answers on a page of their own."),
    segmented("Puzzles", Object.fromEntries(COUNTS.map((count) => [count, count])), wanted.count, (count) => set({ count })),
    grades.length > 1 && segmented("Grades", mixes, wanted.mixed, (mixed) => set({ mixed })),
    segmented("Style", { pegs: board.words ? "Tiles" : "Pegs", padlock: "Riddle in words" }, wanted.style, (style) => set({ style })),
    open,
  );
}

export function showPuzzleHelp(board) {
  const { code, color } = nouns(board);
  const grade = (name, text) => el("li", {}, el("b", {}, GRADES[name]), " ", text);
  openDialog(
    "How puzzles work",
    el("p", {}, `Each row is a guess with its answer. Exactly one ${code} fits them all, and every row is needed to find it.`),
    legend(board),
    el("p", {}, `Put your ${code} in the top row and check it: a wrong one is told which row it breaks. Use the notes to rule out a ${color} in a position. Each hint is the next step of the worked solution.`),
    el("ul.steps", {}, Object.entries(board.words ? WORD_GRADES : PEG_GRADES).map(([name, text]) => grade(name, text))),
    keyList([[board.symbols.slice(0, 3), `place that ${color}`], [["Backspace"], "erase"], [["Enter"], "check"], [["?"], "hint"]]),
  );
}
