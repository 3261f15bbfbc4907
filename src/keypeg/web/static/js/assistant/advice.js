// What the server makes of the rows: the count, the next guess, the possible codes, or the repairs.

import { quotedRows } from "../answers.js";
import { failure, get, post } from "../api.js";
import { announce, button, counted, el, fill } from "../dom.js";
import { keepFocus } from "../keys.js";
import { recall, remember } from "../memory.js";
import { message } from "../message.js";
import { describeRow, nouns, pegRow, toRow } from "../pegs.js";
import { titleOf } from "../strategies.js";
import { ranking } from "./ranking.js";
import { headline, repairsOf } from "./repairs.js";
import { boardButtons, nextBoard } from "./several.js";

const STRATEGIES = ["best", "knuth", "expected-size", "entropy", "most-parts", "first"];

const percent = (share) => (share < 0.01 ? "<1%" : share > 0.99 ? ">99%" : `${Math.round(100 * share)}%`);

/**
 * `summary` is one line for the controls, `details` a card, and `settings` its choices. `lead` goes before
 * the rows: the boards to choose from, or a riddle's answer. `onuse(row)` offers a row to play, `draft()`
 * gives the guess being entered, and `onassess(position)` follows each answer from the server.
 */
export class Advice {
  #asking = null;

  constructor(sheet, { onuse, onassess, draft }) {
    Object.assign(this, { sheet, onuse, onassess, draft, board: sheet.board });
    const pegs = { "--pegs": sheet.board.pegs };
    this.summary = el("div.summary", pegs, el("b.count.muted", {}, "Counting…"));
    this.details = el("section.card.stack.advice", { "aria-label": "Advice", tabindex: -1, ...pegs });
    this.lead = el("div.lead", pegs);
    this.rejected = el("p.small");
    const setting = (name, field) => ({ target }) => {
      remember(name, target[field]);
      this.refresh();
    };
    const options = STRATEGIES.map((name) => el("option", { value: name, selected: name === recall("assistant-strategy") }, titleOf(name)));
    this.strategy = el("select", { onchange: setting("assistant-strategy", "value") }, options);
    this.spoilers = el("input", { type: "checkbox", checked: recall("assistant-spoilers", true), onchange: setting("assistant-spoilers", "checked") });
    this.settings = el(
      "div.advice-settings.muted",
      {},
      el("label.check", {}, this.spoilers, `Show the next guess and the ${nouns(this.board).code}s`),
      el("label.check", {}, "Strategy", this.strategy),
      this.rejected,
    );
  }

  /** One step of a hint, under the sheet's terms and the chosen strategy. */
  hint(wanted, signal) {
    return post(this.sheet.address("/hint"), { ...wanted, ...this.sheet.terms, strategy: this.strategy.value }, { signal });
  }

  /** Give up the request that is under way, so that the server stops working on it. */
  stop() {
    this.#asking?.abort();
  }

  async refresh() {
    this.stop();
    const { signal } = (this.#asking = new AbortController());
    const { sheet, board } = this;
    const several = sheet.boards.length > 1;
    const drawBoards = (positions) => fill(this.lead, several && el("div.board-buttons", {}, boardButtons(sheet, positions, this.spoilers.checked)));
    // What was true of the old rows fades, and cannot be acted on, until the answer is in.
    this.summary.inert = this.details.inert = true;
    this.strategy.parentNode.hidden = several;
    drawBoards(null);
    this.#drawRejected();
    const address = several ? sheet.address("/boards", { limit: sheet.limit }, sheet.boards) : sheet.address();
    const reply = await get(address, {}, { signal }).catch(failure);
    if (signal.aborted) return;
    if (reply instanceof Error) return this.#show(el("b.count.bad", {}, "No advice"), this.#failed(reply));

    const position = several ? reply.boards[sheet.shown] : reply;
    const solved = sheet.won && position.remaining > 0;
    const news = solved ? `Solved in ${counted(sheet.clues.length, "guess", "guesses")}` : headline(position, board);
    // The next guess has to wait until every board has its marks for this one.
    const waiting = nextBoard(sheet.boards, board)?.guess;
    const advising = position.remaining > 0 && !solved && !waiting && this.spoilers.checked;
    const why = el("div.stack.why", {}, el("h2", {}, "Next guess"), el("p.muted", {}, "Thinking…"));
    // Pasted rows that leave one code are a riddle, and its answer is what was asked for.
    const riddle = advising && sheet.state.pasted && position.remaining === 1 && !several;
    const more = advising && position.remaining > 1 && [this.#possible(position), !several && this.#ranking(signal)];
    if (position.remaining) this.#show(el("b.count", {}, news), advising && !riddle && [why, more]);
    else this.#show([el("b.count.bad", {}, news), button("Find the mistake", () => this.#reveal(), { kind: "find" })], repairsOf(position, sheet));
    drawBoards(reply.boards);
    if (riddle) fill(this.lead, el("section.card.advice.answer", { "aria-label": "Answer" }, why));
    announce(`${news}.`);
    this.onassess(position);
    if (!advising) return;
    const best = several ? { ...reply, rows: [] } : await this.hint({ kind: "guess" }, signal).catch(failure);
    if (signal.aborted) return;
    if (best instanceof Error) return fill(why, this.#failed(best));
    this.#showGuess(best, !several && position.remaining === 1, why);
    if (riddle && !board.words) this.#reason(why, signal);
  }

  /** The answer stands without its steps, so a failure to fetch them is not shown. */
  async #reason(why, signal) {
    const { steps = [] } = await get(this.sheet.address("/reasoning"), {}, { signal }).catch(failure);
    if (steps.length) why.append(el("ol.reasoning", {}, steps.map((step) => el("li", {}, message(step, this.board)))));
  }

  #ranking(signal) {
    const ask = (own) => post(this.sheet.address("/ranking"), { own, ...this.sheet.terms }, { signal });
    return ranking(this.board, { ask, draft: this.draft, onuse: this.onuse });
  }

  #drawRejected() {
    const words = this.board.words ? this.sheet.state.rejected : [];
    const restore = () => this.sheet.change({ rejected: [] }, "Every word may be offered again.");
    fill(this.rejected, words.length > 0 && [`Not in your game’s list: ${words.join(", ")}. `, button("Allow again", restore, { kind: "quiet" })]);
  }

  #failed(error) {
    const lostList = error.status === 404 && " Choose the file again in the board’s settings: your rows are kept.";
    return [el("p.problem", { role: "alert" }, message(error, this.board), lostList), button("Try again", () => this.refresh())];
  }

  #show(summary, details) {
    fill(this.summary, summary);
    fill(this.details, details);
    this.summary.inert = this.details.inert = false;
  }

  #reveal() {
    this.details.scrollIntoView({ block: "start" });
    this.details.focus({ preventScroll: true });
  }

  #showGuess(best, only, why) {
    const { board, sheet } = this;
    const row = toRow(best.guess, board);
    const found = only && (board.words ? "The one known word that fits" : "The code");
    const label = `${found || "Next guess"}: ${describeRow(row, board)}`;
    const use = { type: "button", "aria-label": `Use it. ${label}`, onmousedown: keepFocus, onclick: () => this.onuse(row) };
    this.summary.append(el("button.button.next-guess", use, el("span", {}, "Use"), pegRow(row, board)));
    const reject = () => sheet.change({ rejected: [...sheet.state.rejected, best.guess] }, `${best.guess} is left out.`);
    fill(
      why,
      el("h2", {}, found || "Why this guess"),
      only && pegRow(row, board),
      el("p", {}, message(best, board)),
      quotedRows(best.rows, sheet.clues, board),
      board.words && button("Not in my game’s list", reject, { kind: "quiet" }),
    );
    announce(`${label}.`);
  }

  #possible({ codes, chances, remaining }) {
    if (!this.sheet.clues.length) return null;
    const { board } = this;
    const choice = (code, index) => {
      const use = { type: "button", onmousedown: keepFocus, onclick: () => this.onuse(toRow(code, board)) };
      return el("li", {}, el("button", use, pegRow(code, board), chances && el("small.muted", {}, percent(chances[index]))));
    };
    // Next to a common word, a string that has merely been seen in print is not worth a button.
    if (chances) codes = codes.filter((code, index) => chances[index] >= 0.0003);
    const all = codes.length === remaining;
    const title = `${all ? `The ${remaining}` : `${codes.length} of the`} possible ${nouns(board).code}s${chances ? ", likeliest first" : ""}`;
    return el("details.possible-codes", { open: remaining <= 50 }, el("summary", {}, title), el("ul", {}, codes.map(choice)));
  }
}
