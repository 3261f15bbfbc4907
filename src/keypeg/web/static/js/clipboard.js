// Copying text, also where the browser offers no clipboard.

/** @import { Attributes } from "./dom.js" */

import { announce, button, el, icon, openDialog } from "./dom.js";

const TICK_MS = 1800;

/**
 * A button that copies `text`. `options` are as for `button`.
 * @type {(label: string, text: string, options?: Attributes) => HTMLButtonElement}
 */
export function copyButton(label, text, options = {}) {
  const control = button(label, press, { icon: "copy", ...options });

  async function press() {
    if (!(await copy(text, control))) {
      const area = el("textarea", { readonly: true, rows: 8, "aria-label": "Text to copy" }, text);
      openDialog("Copy this", area);
      return area.select();
    }
    control.focus();
    control.firstChild?.replaceWith(icon("check"));
    announce("Copied.");
    setTimeout(() => control.firstChild?.replaceWith(icon("copy")), TICK_MS);
  }

  return control;
}

/** @type {(text: string, control: HTMLElement) => Promise<boolean>} */
async function copy(text, control) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A phone on the network gets plain HTTP, where there is no clipboard API but this still works.
    // Behind an open dialog nothing can be selected, though the command still reports success.
    const place = control.closest("dialog") ?? document.body;
    const area = place.appendChild(el("textarea.sr-only", { readonly: true }, text));
    area.focus();
    area.select();
    area.setSelectionRange(0, text.length);
    const copied = document.activeElement === area && document.execCommand("copy");
    area.remove();
    return copied;
  }
}
