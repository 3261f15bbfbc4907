// What "?" says on the Assistant page.

import { legend, shapeOf } from "../answers.js";
import { el, openDialog } from "../dom.js";
import { keyList } from "../help.js";
import { nouns } from "../pegs.js";

export function showAssistantHelp(board) {
  const { code, color } = nouns(board);
  const step = (title, text) => el("li", {}, el("b", {}, title), " ", text);
  openDialog(
    "How the Assistant works",
    el("p", {}, `It helps with a game that you play somewhere else: on a real board, in an app, or in a riddle. It never sees the ${code}, only your rows.`),
    el(
      "ol.steps",
      {},
      step("Describe your game.", "“Board” sets its size, rule and colours, or a word list. “Paste” works these out from your notes."),
      step("Enter each guess with its answer.", "Tap a row to change or delete it. “Undo” takes back any change."),
      step("Read the advice.", `It counts the possible ${code}s and offers a guess. To think for yourself, switch that off and use “Hint” and “Notes”.`),
      step("Compare guesses.", "It lists the best few, and rates the one in your row."),
      step(`If no ${code} fits,`, "“Find the mistake” shows the answer that is most likely wrong."),
    ),
    legend(board),
    keyList([
      [board.symbols.slice(0, 3), `type the guess, a ${color} at a time`],
      [shapeOf(board).example, `then the answer, as ${shapeOf(board).typing}`],
      [["Enter"], "add the row"],
      [["Backspace"], "erase"],
      [["Esc"], "stop changing a row"],
      [["?"], "hint"],
    ]),
  );
}
