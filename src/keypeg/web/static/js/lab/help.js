// What "?" says on the Lab page.

import { legend } from "../answers.js";
import { definitions, el, openDialog } from "../dom.js";

const TERMS = {
  Strategy: "A way to choose each guess from the answers so far. Its tree holds every game that it can play.",
  Total: "The guesses needed to find every possible secret, one game for each. The mean is the total divided by the number of secrets, and the worst is the longest game.",
  Group: "The possible codes that give one and the same answer to a guess. A good guess makes many small groups.",
  "Expected size": "How many codes a guess leaves on average.",
  Entropy: "How much an answer tells on average. Each bit halves the possible codes.",
  Optimal: "Proven to have the lowest total of any strategy. A strategy that is only the best found so far may yet be beaten.",
  Atlas: "What is known of each board: its optimal total, and the fewest guesses that always suffice.",
};

export function showLabHelp(board) {
  openDialog(
    "How the Lab works",
    el("p", {}, "Choose a game, and each strategy plays it against every possible secret. Pick a strategy to walk through its tree: choose an answer, and see what it guesses next."),
    board && legend(board),
    el("dl.glossary", {}, definitions(Object.entries(TERMS))),
    el("p.small.muted", {}, "For any other board, or a strategy of your own, use ", el("code", {}, "keypeg compare"), " in a terminal."),
  );
}
