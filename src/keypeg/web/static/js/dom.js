// Building elements. Children are appended as nodes or as text, never parsed as HTML.

const SVG = "http://www.w3.org/2000/svg";

/** `el("button.primary", {onclick, "aria-label": "…"}, "Play")`. Null and false are left out. */
export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = ["svg", "path"].includes(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (name.startsWith("aria-")) node.setAttribute(name, value);
    else if (value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** Replace the children of `node`, which are given as for `el`. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const ICONS = {
  back: "M15 5l-7 7 7 7",
  bulb: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9c.6.5 1 1.2 1 2.1h5c0-.9.4-1.6 1-2.1A6 6 0 0 0 12 3z",
  calendar: "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4",
  chart: "M5 20v-8M12 20V4M19 20V9",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dice: "M4 4h16v16H4zM9 9h.01M15 15h.01M15 9h.01M9 15h.01",
  erase: "M9 5h12v14H9l-6-7zM12.5 9.5l5 5M17.5 9.5l-5 5",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  grid: "M4 4h16v16H4zM4 12h16M12 4v16",
  help: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2 1-1.2 1.8M12 16.8h.01",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  minus: "M6 12h12",
  next: "M9 5l7 7-7 7",
  people: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM2.5 20a6.5 6.5 0 0 1 13 0M16 4.3a3.5 3.5 0 0 1 0 6.4M18 14.3a6.5 6.5 0 0 1 3.5 5.7",
  plus: "M12 6v12M6 12h12",
  screen: "M3 5h18v11H3zM8 20h8M12 16v4",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
};

export function icon(name) {
  const path = el("path", { d: ICONS[name] });
  return el("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

/** `button("Hint", showHint, {icon: "bulb", kind: "primary"})`; kind "bare" shows the icon alone. */
export function button(label, onclick, { icon: name, kind = "", ...attributes } = {}) {
  const bare = kind.split(".").includes("bare");
  const named = bare ? { "aria-label": label, title: label } : {};
  const all = { type: "button", onclick, ...named, ...attributes };
  return el(`button.button.${kind}`, all, name && icon(name), !bare && el("span", {}, label));
}

/** Radio buttons drawn as one segmented control. `options` maps each value to its label. */
export function segmented(legend, options, chosen, onchange) {
  const name = `choice-${++groups}`;
  const radios = Object.entries(options).map(([value, label]) => {
    const change = () => onchange(value);
    const input = el("input", { type: "radio", name, value, checked: value === chosen, onchange: change });
    return el("label", {}, input, el("span", {}, label));
  });
  return el("fieldset.segmented", {}, el("legend", {}, legend), el("div", {}, radios));
}
let groups = 0;

/** The content of a <dl>: `entries` are names, each with its meaning or its value. */
export const definitions = (entries) => entries.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value)));

/** Show a modal dialog, which leaves the page when it closes. */
export function openDialog(title, ...content) {
  const close = button("Close", () => dialog.close(), { icon: "close", kind: "bare" });
  const body = el("div", {}, el("header", {}, el("h2", {}, title), close), content);
  const dialog = el("dialog", { "aria-label": title, onclose: () => dialog.remove() }, body);
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Ask before `act`, which cannot be taken back. `yes` and `no` name the buttons. */
export function askFirst([question, consequence, yes, no = "Keep playing"], act) {
  const stay = button(no, () => dialog.close(), { autofocus: true });
  const confirm = button(yes, () => (dialog.close(), act()), { kind: "primary" });
  const dialog = openDialog(question, el("p", {}, consequence), el("div.cluster", {}, stay, confirm));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

const announcer = el("div.sr-only", { id: "announcer", role: "log", "aria-live": "polite" });
document.body.append(announcer);

/** Tell a screen reader. Messages queue, so that a score is not cut off by the next turn. */
export function announce(text) {
  announcer.append(el("p", {}, text));
  while (announcer.children.length > 6) announcer.firstChild.remove();
}

/** "1 peg", "1,296 codes". */
export function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const range = (length) => Array.from({ length }, (_, index) => index);
