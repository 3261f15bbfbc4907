// The dialog that reads a pasted game, shows what it made of it, and offers every other reading.

import { allowedTitle } from "../allowed.js";
import { failure, get, post } from "../api.js";
import { button, counted, el, fill, openDialog } from "../dom.js";
import { message } from "../message.js";
import { loadOptions } from "../options.js";
import { boardName, toRow } from "../pegs.js";
import { boardAddress, positionAddress } from "./address.js";
import { NewColors } from "./new-colors.js";
import { painted } from "./colors.js";
import { Readings, settingsLabel } from "./readings.js";
import { headline, wayText } from "./repairs.js";
import { rowsPreview } from "./rows.js";
import { showing } from "./sheet.js";

const EXAMPLE = "1122 1 0\nor  red red blue pink: BW\nor  crane ⬛🟨⬛⬛🟩\nor  682: one is well placed";
const PAUSE_MS = 200;

export async function pasteGame(sheet) {
  const form = new PasteForm(sheet, () => dialog.close());
  const dialog = openDialog("Paste a game", form.parts);
  await form.load();
}

class PasteForm {
  #asking = 0;
  #timer = null;
  #readings = null;
  /** What "Use these rows" would take: {board, boards}. */
  #found = null;
  #newcomers;
  #problem = el("p.problem", { role: "alert" });
  #preview = el("div.preview.stack", { role: "status" });
  #controls = el("div");
  #keepTerms = el("input", { type: "checkbox" });

  constructor(sheet, ondone) {
    Object.assign(this, { sheet, ondone });
    const oninput = () => this.#soon();
    this.#newcomers = new NewColors(sheet.board.names, oninput);
    this.text = el("textarea", { rows: 5, placeholder: EXAMPLE, autofocus: true, spellcheck: "false", autocapitalize: "off", oninput });
    this.use = button("Use these rows", () => this.#accept(), { kind: "primary.accept", disabled: true });
    const field = el("label.field", {}, el("span", {}, "Each guess with its answer, however you wrote it down"), this.text);
    this.parts = [field, this.#problem, this.#newcomers.element, this.#preview, this.#controls, this.use];
  }

  /** Returns whether the controls are there. They need the names of the rules and the editions. */
  async load() {
    const loaded = await loadOptions().catch(failure);
    if (loaded instanceof Error) return this.#refuse(loaded);
    this.#readings ??= new Readings(this.sheet.board, () => this.#soon());
    if (!this.#controls.firstChild) fill(this.#controls, this.#readings.element);
    return true;
  }

  #soon() {
    const mine = ++this.#asking;
    this.use.disabled = this.#preview.inert = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#read(mine), PAUSE_MS);
  }

  #said(sentence, board) {
    // An option that names the size in force is there to open the control for it.
    const label = (settings) => (board && !board.words && settings.board === `${board.pegs}x${board.colors}` ? "Another size…" : settingsLabel(settings));
    return message(sentence, board, { onoption: (settings) => this.#readings.apply(settings), label });
  }

  #refuse(error) {
    fill(this.#preview);
    fill(this.#problem, this.#said(error, null), error.status !== 422 && button("Try again", () => this.#soon(), { kind: "option" }));
    return false;
  }

  async #read(mine) {
    if (!(await this.load())) return;
    const own = this.sheet.board;
    const { names } = this.#newcomers;
    const game = await post(boardAddress({ ...own, names }), { text: this.text.value, ...this.#readings.settings }).catch(failure);
    if (mine !== this.#asking) return;
    if (game instanceof Error) return this.#refuse(game);
    fill(this.#problem);
    const board = painted(game.board, own.words && !game.named ? this.sheet.state.paints : game.colors);
    const boards = game.boards ?? [game.clues];
    // Digits and letters have no colour of their own, so a longer run of them just takes more paints.
    const used = game.named ? game.clues.flatMap(({ guess }) => toRow(guess, board)).map((color) => board.names[color]) : [];
    const settled = this.#newcomers.ask(used, this.#readings.open);
    if (String(names) !== String(this.#newcomers.names)) return this.#read(mine);
    this.#found = { board, boards };
    this.use.disabled = !settled || !game.clues.length;
    this.#preview.inert = false;
    if (!game.clues.length) return fill(this.#preview);
    const verdict = el("div.stack");
    const notes = game.notes.map((text, index) => el("li", {}, this.#said({ text, parts: game.note_parts[index] }, board)));
    const { length } = this.sheet.clues;
    const changes = [
      boardName(board) !== boardName(own) && `Your board changes from ${boardName(own)} to ${boardName(board)}.`,
      length > 0 && `These rows replace your ${counted(length, "row")}.`,
    ].filter(Boolean);
    const { limit } = this.sheet.state;
    const terms = [allowedTitle(this.sheet.allowed), limit && `a limit of ${counted(limit, "guess", "guesses")}`].filter(Boolean);
    const read = boards.length > 1 ? counted(boards.length, "board") : counted(game.clues.length, "row");
    fill(
      this.#preview,
      el("h3", {}, `Read ${read} on ${boardName(board)}`),
      notes.length > 0 && el("ul.assumed", { "aria-label": "What was assumed" }, notes),
      el("div.previews", {}, boards.map((clues) => rowsPreview(clues, board))),
      verdict,
      terms.length > 0 && el("label.check", {}, this.#keepTerms, `These rows too were played with: ${terms.join(", ")}`),
      changes.length > 0 && el("p.small.muted", {}, `${changes.join(" ")} Undo takes that back.`),
    );
    if (!this.use.disabled && !game.boards) this.#judge(mine, verdict);
  }

  /** Say how many codes fit and, if none does, offer each reading under which one would. */
  async #judge(mine, place) {
    const { board, boards } = this.#found;
    const position = await get(positionAddress(board, boards)).catch(failure);
    if (mine !== this.#asking) return;
    if (position instanceof Error) return fill(place, el("p.problem", {}, message(position, board)));
    const offer = ({ rule, swapped = false, second_is_total: total = false, ...sentence }) => {
      // These readings start from the rows as they are read now.
      const { settings } = this.#readings;
      const other = rule ? { rule } : { ...(swapped && { swapped: !settings.swapped }), ...(total && { second_is_total: true }) };
      return el("div.rereading", {}, wayText(sentence, board), button(settingsLabel(other), () => this.#readings.apply(other)));
    };
    const ways = [...position.rereadings, ...(position.other_rules ?? [])];
    fill(place, el(`p.fit.${position.remaining ? "" : "bad"}`, {}, `${headline(position, board)}.`), ways.map(offer));
  }

  #accept() {
    const { board, boards } = this.#found;
    const words = board.words !== this.sheet.board.words && { list: null, rejected: [] };
    const terms = !this.#keepTerms.checked && { limit: null, strict: false, hard: false };
    this.ondone();
    this.sheet.change({ board, ...words, ...terms, ...showing(boards), pasted: true }, `Read ${counted(boards[0].length, "row")}.`);
  }
}
