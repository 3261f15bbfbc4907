// Entering one row: its guess and then its answer. What does not fit is refused, and never saved as something else.

import { shapeOf } from "../answers.js";
import { button, el, fill } from "../dom.js";
import { RowEditor } from "../editor.js";
import { isWritten, keepFocus } from "../keys.js";
import { emptyRow } from "../pegs.js";
import { Scorer } from "../scorer.js";
import { forbidden } from "./sheet.js";

export class Entry {
  /** A colour key that was refused. The keys after it have each landed one place early. */
  #slip = null;
  #label = "";

  /** `onchange()` follows every edit, `onsave()` a confirmation of a sound row, and `onrefuse()` any other. */
  constructor(board, { onchange, onsave, onrefuse }) {
    Object.assign(this, { board, onchange, onsave, onrefuse });
    const events = { onchange: () => this.#edited(), onconfirm: () => this.#confirm(), onrefuse: (text) => this.#refuse(text) };
    this.editor = new RowEditor(board, events);
    this.scorer = new Scorer(board, events);
    this.problem = el("p.problem", { role: "alert" });
    this.confirmButton = button("", () => this.#confirm(), { kind: "confirm" });
    this.eraser = button("Erase", () => this.editor.erase(), { icon: "erase", kind: "bare.outlined", "data-repeatable": true, onmousedown: keepFocus });
  }

  get draft() {
    return { row: [...this.editor.row], answer: this.scorer.answer };
  }

  /** The controls, with `tools` beside the button that confirms. */
  controls(...tools) {
    return [this.problem, el("div.controls", {}, this.editor.tray, this.scorer.element, el("div.actions", {}, this.eraser, tools, this.confirmButton))];
  }

  /** Start from a draft, or with null from nothing. `label` is what the confirming button then says. */
  start(draft, label) {
    [this.#slip, this.#label] = [null, label];
    this.scorer.set(draft?.answer ?? null);
    this.editor.set(draft?.row ?? emptyRow(this.board));
  }

  /** A row is typed as its colours and then its answer. */
  press(event) {
    const { exact, near } = this.scorer.answer;
    const erasing = event.key === "Backspace" || event.key === "Delete";
    const placing = Boolean(this.editor.holes.querySelector(".next"));
    if (erasing) this.#slip = null;
    if (!placing && (!erasing || exact + near > 0 || this.scorer.fault) && this.scorer.press(event)) return;
    const before = String(this.editor.row);
    this.editor.press(event);
    if (erasing) this.scorer.set(this.scorer.answer);
    else if (placing && isWritten(event.key) && this.problem.textContent && before === String(this.editor.row)) this.#slip = event.key;
  }

  #edited() {
    const { progress, row } = this.editor;
    this.confirmButton.textContent = progress ?? this.#label;
    this.confirmButton.classList.toggle("primary", !progress);
    this.scorer.show(row);
    // A keyboard or a row of marks is tall, so each is shown only while it is of use.
    if (this.board.words) this.editor.tray.hidden = !progress;
    if (this.board.words || shapeOf(this.board).marked) this.scorer.element.hidden = Boolean(progress);
    this.eraser.hidden = Boolean(this.board.words && progress);
    fill(this.problem);
    this.onchange();
  }

  #refuse(text) {
    fill(this.problem, text);
    this.onrefuse();
  }

  #confirm() {
    const slip = this.#slip && `“${this.#slip}” was left out, so this row may not be what you meant. Check it, and confirm again.`;
    const fault = this.editor.fault ?? forbidden(this.editor.row, this.board) ?? this.scorer.fault ?? slip;
    this.#slip = null;
    if (fault) this.#refuse(fault);
    else this.onsave();
  }
}
