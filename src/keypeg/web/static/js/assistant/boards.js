// The dialog in which the person describes their own board, and says what becomes of their rows.

import { shapeOf } from "../answers.js";
import { failure, get } from "../api.js";
import { chosenFor, GameChooser } from "../chooser.js";
import { button, capitalized, counted, el, fill, openDialog, range, segmented } from "../dom.js";
import { message } from "../message.js";
import { loadOptions } from "../options.js";
import { boardName, COLOR_NAMES, nouns, peg } from "../pegs.js";
import { carryings } from "./carry.js";
import { BLANK, painted } from "./colors.js";
import { rowsNamed, rowsPreview } from "./rows.js";
import { MOST_BOARDS } from "./several.js";
import { showing, usualLimit } from "./sheet.js";
import { moveJottings } from "./stored.js";

const WAYS = { keep: "Keep them", repaint: "Repaint them", drop: "Clear them" };

export async function chooseBoard(sheet) {
  const body = el("div.stack");
  const dialog = openDialog("Your board", body);
  const loaded = await loadOptions().catch(failure);
  if (loaded instanceof Error) return fill(body, el("p.problem", { role: "alert" }, loaded.message));
  fill(body, new BoardForm(sheet, () => dialog.close()).parts);
}

class BoardForm {
  /** Every paint, the board's own first, so that more colours never repeat one. */
  #paints;
  /** The chosen board without its paints, as the server gave it; null while that is awaited or refused. */
  #plain;
  /** The name of the way with the rows that the person picked, if they did. */
  #picked = null;
  #asking = 0;
  #palette = el("fieldset");
  #rows = el("div.stack.carried-rows", { role: "status" });
  #problem = el("p.problem", { role: "alert" });

  constructor(sheet, ondone) {
    const { board, list, limit, strict, hard } = sheet.state;
    Object.assign(this, { sheet, ondone });
    this.#paints = [...new Set([...(board.names ?? []), ...sheet.state.paints, ...COLOR_NAMES])].filter((name) => name !== BLANK);
    this.#plain = board;
    const chosen = { ...chosenFor(board), list, limit: String(limit ?? ""), strict, hard };
    this.chooser = new GameChooser({ chosen, terms: true, onchange: () => this.#ask() });
    const counts = range(MOST_BOARDS).map((n) => el("option", { value: n + 1, selected: n + 1 === sheet.boards.length }, n + 1));
    this.count = el("select", { onchange: () => this.#draw() }, counts);
    this.several = el("label.field", {}, el("span", {}, "Boards at once, as in Dordle or Quordle"), this.count);
    this.use = button("", () => this.#save(), { kind: "primary.accept" });
    this.parts = [this.chooser.element, this.#problem, this.several, this.#palette, this.#rows, this.use];
    this.#draw();
  }

  get #board() {
    return painted(this.#plain, this.#paints);
  }

  get #list() {
    return this.chooser.chosen.edition === "own" ? this.chooser.chosen.list : null;
  }

  get #boards() {
    return this.several.hidden ? 1 : Number(this.count.value);
  }

  async #ask() {
    const mine = ++this.#asking;
    this.use.disabled = true;
    const request = { ...this.chooser.request, limit: null, strict: null, hard: null };
    const found = this.chooser.fault ? null : await get("/api/assistant/board", request).catch(failure);
    if (mine !== this.#asking) return;
    fill(this.#problem, found instanceof Error && message(found, null));
    this.#plain = found && !(found instanceof Error) ? withSymbolsOf(this.sheet.board, found) : null;
    this.#draw();
  }

  #draw(focusedColor = null) {
    this.use.disabled = !this.#plain;
    this.several.hidden = !(this.#plain?.words && shapeOf(this.#plain).marked);
    this.chooser.suggestLimit((this.#plain && usualLimit(this.#plain, this.#list, this.#boards)) ?? "None");
    this.#palette.hidden = !this.#plain || Boolean(this.#plain.words);
    if (!this.#palette.hidden) {
      const choices = this.#board.names.map((name, color) => name !== BLANK && this.#paintChoice(name, color));
      fill(this.#palette, el("legend", {}, "Match the colours to your pegs"), el("div.palette", {}, choices));
      this.#palette.querySelector(`[data-color="${focusedColor}"]`)?.focus();
    }
    this.#drawRows();
  }

  #paintChoice(name, color) {
    const onchange = ({ target }) => {
      const [from, to] = [this.#paints.indexOf(name), this.#paints.indexOf(target.value)];
      [this.#paints[from], this.#paints[to]] = [target.value, name];
      this.#draw(color);
    };
    const options = COLOR_NAMES.map((own) => el("option", { value: own, selected: own === name }, capitalized(own)));
    const attributes = { "aria-label": `Colour ${this.#board.symbols[color]}`, "data-color": color, onchange };
    return el("div", {}, peg(color, this.#board), el("select", attributes, options));
  }

  /** The ways that keep a row, and the one in force: the person's, or else the first that keeps the most. */
  #ways() {
    const { board, clues } = this.sheet;
    const all = this.#plain ? carryings(clues, board, this.#board) : [];
    const ways = all.filter((way) => way.clues.length > 0 || !clues.length);
    const [fullest] = ways.toSorted((a, b) => a.dropped.length - b.dropped.length);
    return { ways, way: this.#picked === "drop" ? undefined : (ways.find(({ name }) => name === this.#picked) ?? fullest) };
  }

  #drawRows() {
    const { board, clues } = this.sheet;
    const { ways, way } = this.#ways();
    const relabel = () => (this.use.textContent = `Use this board${clues.length && this.#plain ? outcomeOf(this.#ways().way) : ""}`);
    relabel();
    if (!clues.length || !this.#plain) return fill(this.#rows);
    if (!ways.length) return fill(this.#rows, el("p.small", {}, "Your rows do not fit this board, so it starts a new game. Undo brings them back."));

    const unchanged = JSON.stringify(ways[0].clues) === JSON.stringify(clues) && ways.length === 1 && ways[0].name === "keep";
    if (unchanged && this.#picked !== "drop") return fill(this.#rows, el("p.small.muted", {}, `Your ${clues.length === 1 ? "row is" : `${clues.length} rows are`} kept.`));
    const outcome = el("div.stack");
    const show = () => {
      const own = this.#ways().way;
      relabel();
      fill(outcome, own ? [effects(own, clues, board, this.#board), rowsPreview(own.clues, this.#board)] : el("p.small", {}, "The rows are cleared. Undo brings them back."));
    };
    const choices = Object.fromEntries([...ways.map(({ name }) => name), "drop"].map((name) => [name, WAYS[name]]));
    const pick = (name) => {
      this.#picked = name;
      show();
    };
    fill(this.#rows, segmented(`Your ${counted(clues.length, "row")}`, choices, way?.name ?? "drop", pick), outcome);
    show();
  }

  #save() {
    const [board, { way }] = [this.#board, this.#ways()];
    const { limit = null, strict = false, hard = false } = this.chooser.request;
    const { boards, shown } = this.sheet;
    const kept = (clues) => (way && clues ? carryings(clues, this.sheet.board, board)[0].clues : []);
    const place = shown < this.#boards ? shown : 0;
    const rows = range(this.#boards).map((index) => kept(boards[index])).with(place, way?.clues ?? []);
    const rejected = board.words === this.sheet.board.words ? this.sheet.state.rejected : [];
    if (way) moveJottings(this.sheet.board, board, way.colors);
    this.ondone();
    this.sheet.change({ board, list: this.#list, limit, strict, hard, rejected, ...showing(rows, place) }, `The board is ${boardName(board)}.`);
  }
}

/** Pasted notes may be in symbols of their own, such as 0 to 5. Those stay while their number does. */
function withSymbolsOf(old, board) {
  const alike = board.colors === old.colors && !board.words && !old.words && board.symbols.indexOf("_") === old.symbols.indexOf("_");
  if (!alike || board.leading_zero === false) return board;
  // The chooser offers to bar a leading zero only where its own symbols have one.
  const barred = old.leading_zero === false && !board.symbols.includes("0");
  return { ...board, symbols: old.symbols, ...(barred && { leading_zero: false }) };
}

/** The button says what becomes of the rows, since the part of the dialog that does may be out of sight. */
function outcomeOf(way) {
  if (!way) return " and start a new game";
  if (way.name === "repaint") return " and repaint my rows";
  return way.dropped.length ? ` without ${rowsNamed(way.dropped)}` : "";
}

/** What a way does to the rows, beyond what goes without saying. */
function effects({ colors, dropped }, clues, from, to) {
  const used = (color) => clues.some(({ guess }) => guess.includes(from.symbols[color]));
  const repainted = (from.names ?? []).flatMap((name, color) => {
    const now = to.names[colors[color]];
    return used(color) && now && now !== name ? [`${name} becomes ${now}`] : [];
  });
  return [
    el("p.small", {}, repainted.length ? `In your rows, ${new Intl.ListFormat("en-GB").format(repainted)}.` : `Every ${nouns(to).peg} stays as you entered it.`),
    dropped.length > 0 && el("p.problem", {}, `${capitalized(rowsNamed(dropped))} cannot be played on this board, and will be left out.`),
  ];
}
