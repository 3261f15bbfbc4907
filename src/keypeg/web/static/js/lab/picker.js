// Choosing the Lab's game: a board or an edition, its rule, and what the secret can be.

import { el, fill, segmented } from "../dom.js";
import { boardName } from "../pegs.js";

export class Picker {
  #boards = el("div.boards-menu");
  #terms = el("div.terms");
  #menu;
  #rules;

  /** `menu` lists {id, board, title?, edition?}, and `rules` {name, title}. `onchange(terms)` gets the terms that changed. */
  constructor(menu, rules, onchange) {
    [this.#menu, this.#rules, this.onchange] = [menu, rules, onchange];
    this.element = el("section.picker", { "aria-label": "The game" }, this.#boards, this.#terms);
  }

  draw(place) {
    const { id, board } = this.#menu.find((own) => [own.id, own.edition].includes(place.board)) ?? {};
    if (!id || this.#boards.querySelector(":checked")?.value !== id) this.#drawBoards(id);
    const focused = this.#terms.contains(document.activeElement) && document.activeElement.name;
    fill(this.#terms, board && this.#termsOf(board, place));
    if (focused) this.#terms.querySelector(`[name=${focused}]`)?.focus();
  }

  #drawBoards(chosen) {
    const names = Object.fromEntries(this.#menu.map(({ id, board, title }) => [id, title ?? boardName(board)]));
    const choose = (board) => this.onchange({ board, rule: null, secrets: null, leading_zero: null });
    fill(this.#boards, segmented("Board, as pegs × colours, or edition", names, chosen, choose));
  }

  #termsOf(board, place) {
    const own = board.rule ?? "counts";
    const options = this.#rules.map(({ name, title }) => el("option", { value: name, selected: name === (place.rule ?? own) }, title));
    const onchange = ({ target }) => this.onchange({ rule: target.value === own ? null : target.value });
    const check = (name, value, label) => {
      const toggle = ({ target }) => this.onchange({ [name]: target.checked ? value : null });
      return el("label.check", {}, el("input", { type: "checkbox", name, checked: place[name] === value, onchange: toggle }), label);
    };
    return [
      el("label.field", {}, el("span", {}, "Rule of answering"), el("select", { name: "rule", onchange }, options)),
      board.repeats && check("secrets", "distinct", "No repeats in the secret"),
      !board.words && board.symbols.includes("0") && check("leading_zero", "false", "No leading zero"),
    ];
  }
}
