// Forms that send a request, and the fields that several of them have.

/** @import { Attributes, Child } from "./dom.js" */

import { failure } from "./api.js";
import { el, fill } from "./dom.js";
import { recall, remember } from "./memory.js";

const LONGEST_NAME = 24;

/** A place for the reason why something was refused. It takes no room while it is empty. */
export const problemLine = () => el("p.problem", { role: "alert" });

/**
 * Run a request that takes the player somewhere, and write its failure into `problem`.
 * Only one runs at a time, so that a second tap starts no second game.
 * @type {(request: () => Promise<unknown>, problem: HTMLElement) => Promise<void>}
 */
export async function attempt(request, problem) {
  const { classList } = document.body;
  if (classList.contains("busy")) return;
  classList.add("busy");
  fill(problem);
  try {
    await request();
  } catch (error) {
    fill(problem, failure(error).message).scrollIntoView({ block: "nearest" });
  } finally {
    classList.remove("busy");
  }
}

/**
 * A form that attempts `request` when it is submitted. The server checks its fields.
 * @type {(request: () => Promise<unknown>, problem: HTMLElement, ...content: Child[]) => HTMLFormElement}
 */
export function form(request, problem, ...content) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(request, problem);
  };
  return el("form.stack", { onsubmit, novalidate: true }, content);
}

/** @type {(label: string, input: HTMLElement) => HTMLLabelElement} */
export const field = (label, input) => el("label.field", {}, el("span", {}, label), input);

/** @type {(label: string, checked: boolean, onchange: (checked: boolean) => void) => HTMLLabelElement} */
export function checkbox(label, checked, onchange) {
  const box = el("input", { type: "checkbox", checked });
  box.onchange = () => onchange(box.checked);
  return el("label.check", {}, box, label);
}

/**
 * An input for a player's name, which the browser remembers under `memory`.
 * @type {(memory: string, attributes?: Attributes) => HTMLInputElement}
 */
export function nameInput(memory, attributes = {}) {
  const usual = { value: recall(memory, ""), maxlength: LONGEST_NAME, required: true, autocomplete: "off" };
  const input = el("input", { ...usual, ...attributes });
  input.oninput = () => remember(memory, input.value);
  return input;
}
