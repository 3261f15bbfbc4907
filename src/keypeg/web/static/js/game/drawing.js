// The game's screen, drawn from its state: the boards, and the controls for whichever turn it is.

import { shapeOf } from "../answers.js";
import { button, el, fill, icon } from "../dom.js";
import { keepFocus } from "../keys.js";
import { message } from "../message.js";
import { option } from "../options.js";
import { emptyRow, nouns, pegRow } from "../pegs.js";
import { Boards } from "./boards.js";
import { resultPanel } from "./result.js";
import { gameName } from "./starting.js";
import { entering, latestRemark, opponent, prompt } from "./state.js";

const SAMPLED = "This board is too large to weigh every code, so the AI chose from a sample.";

export class Drawing {
  #controlsFor = null;

  /**
   * `parts` are the editor, the scorer, the hints and the notes. `actions` are what the buttons do:
   * confirm, copy, retry, giveUp, review and setAutoScore.
   * @param {import("./state.js").State} state
   */
  constructor(state, parts, actions) {
    const { game } = state;
    Object.assign(this, { state, board: game.board, ...parts, actions });
    this.boards = new Boards(game, this.editor, actions.copy);
    this.hinted = el("span.tag", {}, "With hints");
    this.challenge = el("p.challenge.small.muted", {}, game.challenge);
    this.prompt = el("h2.prompt");
    this.problem = el("p.problem", { role: "alert" });
    this.remark = el("p.remark.small");
    this.retry = button("Try again", actions.retry, { kind: "primary" });
    this.confirm = button("", actions.confirm, { kind: "confirm" });
    this.controls = el("div.controls");
    this.dock = el("section.dock.card", { "aria-label": "Controls", tabindex: -1 }, this.prompt, this.controls, this.problem, this.retry, this.remark, this.hints.element);
    this.sampled = el("p.small.muted", {}, SAMPLED);
    this.review = el("div");
    this.extras = el("div.extras.stack", {}, this.#links(), game.mode !== "you-guess" && this.#autoScore(), this.sampled, game.mode !== "ai-guesses" && this.notes.element);
    const panel = el("div.panel", {}, this.#heading(), this.dock, this.extras);
    this.element = el(`div.game.${game.mode}`, {}, this.boards.element, panel);
  }

  /** Draw everything, as is needed when the game or a pending move has changed. */
  all() {
    const { game, pending, resigning } = this.state;
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.element.dataset.turn = game.turn ?? "over";
    this.element.classList.toggle("pending", !game.result && Boolean(pending || resigning));
    this.boards.draw(this.state);
    this.sampled.hidden = !game.sampled;
    if (game.result) {
      this.challenge.hidden = true;
      fill(this.dock, resultPanel(game, this.actions.review));
      fill(this.extras, this.review, this.sampled);
    } else {
      this.editor.showKnown(game.your_clues);
      // A button that is taken out and put back loses a tap that has begun on it.
      const turn = `${game.turn} ${game.ai_guess}`;
      if (turn !== this.#controlsFor) fill(this.controls, this.#controls());
      this.#controlsFor = turn;
      this.controls.inert = !entering(this.state);
    }
    this.details();
    // A control that was pressed stays put in the page's order, but the next Enter is for the new turn.
    const stays = focused && focused.isConnected && focused !== this.confirm && !focused.closest("[inert], [hidden]");
    if (focused) (stays ? focused : this.dock).focus({ preventScroll: true });
  }

  /** Draw what an edit, a refusal or a hint can change, and keep the row in play in sight. */
  details() {
    const { game, pending, problem, stalled, marked } = this.state;
    this.tags();
    if (game.result) return;
    const progress = game.turn !== "score" && entering(this.state) && this.editor.progress;
    const ready = { guess: "Check guess", hide: `Hide ${nouns(this.board).code}` }[game.turn] ?? "Confirm score";
    const remark = !problem && !pending && !this.hints.element.hasChildNodes() && latestRemark(game);
    this.prompt.textContent = prompt(this.state);
    this.confirm.textContent = pending ? "Sending…" : progress || ready;
    this.confirm.classList.toggle("primary", !progress && !pending);
    this.retry.hidden = !stalled;
    this.hints.button.disabled = Boolean(pending);
    fill(this.problem, problem && message(problem, this.board));
    fill(this.remark, remark && message(remark, this.board));
    if (this.boards.you) this.boards.you.mark(marked);
    if (game.turn === "score") this.boards.ai.score(this.scorer.answer);
    this.boards.shown.reveal(this.dock);
    if (problem || stalled) this.dock.scrollIntoView({ block: "nearest" });
  }

  tags() {
    this.hinted.hidden = !this.state.game.hinted;
  }

  #heading() {
    const { day, mode, board, strict, replay } = this.state.game;
    const title = day ? `Daily ${nouns(board).code}` : option("modes", mode).title;
    const tags = [day ?? opponent(this.state.game), gameName(this.state.game), strict && "Strict", replay && "Replay"];
    const line = [el("h1", {}, title), tags.map((tag) => tag && el("span.tag", {}, tag)), this.hinted];
    return el("header.heading", {}, el("div.cluster", {}, line), this.challenge);
  }

  #links() {
    const giveUp = button("Give up", this.actions.giveUp, { icon: "flag", kind: "quiet" });
    const leave = el("a.button.quiet", { href: "#" }, icon("plus"), "New game");
    return el("div.cluster", {}, this.state.game.mode !== "ai-guesses" && this.notes.toggle, giveUp, leave);
  }

  #autoScore() {
    const onchange = ({ target }) => this.actions.setAutoScore(target.checked);
    const box = el("input", { type: "checkbox", checked: this.state.autoScore, onchange });
    return el("label.check.muted", {}, box, "Score the AI’s guesses for me");
  }

  #controls() {
    const { turn, your_code: code, ai_guess: guess } = this.state.game;
    const entry = (tool) => [this.editor.tray, el("div.actions", {}, this.editor.tools, tool, this.confirm)];
    if (turn === "guess") return entry(this.hints.button);
    if (turn === "hide") {
      const look = { icon: "dice", kind: "bare.outlined", "data-repeatable": true, onmousedown: keepFocus };
      return entry(!this.board.words && button("Random code", () => this.editor.randomize(), look));
    }
    const line = (label, row) => [el("span", {}, label), pegRow(row, this.board)];
    // Marks are given on the guess itself, which the scorer shows.
    const marks = shapeOf(this.board).marked;
    const lines = [line(`Your ${nouns(this.board).code}`, code), !marks && line("Its guess", guess ?? emptyRow(this.board))];
    return [el("div.board-space", {}, el(`div.compare.wood.${marks ? "above-marks" : ""}`, { "--pegs": this.board.pegs }, lines)), el("div.scoring", {}, this.scorer.element, this.confirm)];
  }
}
