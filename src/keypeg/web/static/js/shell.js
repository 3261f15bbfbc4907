// The header that every page shares: the name, the navigation, the rules and the settings.
// A page needs only theme.js and base.css in its head, a <main id="main">, and this module.

import { button, closeDialogs, el, openDialog, range, segmented } from "./dom.js";
import { showHelp } from "./help.js";
import { recall, remember } from "./memory.js";
import { plainBoard, pegRow } from "./pegs.js";

const PAGES = { "/": "Play", "/puzzles": "Puzzles", "/assistant": "Assistant", "/lab": "Lab" };

function showSettings() {
  const look = { theme: "system", marks: "digits", ...recall("look") };
  const choice = (legend, name, options) =>
    segmented(legend, options, look[name], (value) => {
      look[name] = document.documentElement.dataset[name] = value;
      remember("look", look);
    });
  openDialog(
    "Settings",
    choice("Theme", "theme", { system: "System", light: "Light", dark: "Dark" }),
    choice("Symbols on the pegs", "marks", { digits: "Digits", shapes: "Shapes" }),
    el("p.specimen", {}, pegRow(range(8), plainBoard(8, 8))),
  );
}

function header() {
  const links = Object.entries(PAGES).map(([href, name]) =>
    el("a", { href, "aria-current": href === location.pathname ? "page" : null }, name),
  );
  const logo = el("img", { src: "/static/icon.svg", alt: "", width: 30, height: 30 });
  const skip = (event) => {
    event.preventDefault(); // The game keeps its place in the address's fragment.
    const main = document.querySelector("main");
    main.tabIndex = -1;
    main.focus();
  };
  return el(
    "header.masthead",
    {},
    el("a.skip", { href: "#main", onclick: skip }, "Skip to the content"),
    el("a.brand", { href: "/", "aria-label": "Keypeg" }, logo, el("span", {}, "Keypeg")),
    el("nav", { "aria-label": "Pages" }, links),
    button("Help", showHelp, { icon: "help", kind: "bare" }),
    button("Settings", showSettings, { icon: "settings", kind: "bare" }),
  );
}

// Controls that people press twice in a row on purpose.
const REPEATABLE = ".hole, .stepper button, .cell, [data-repeatable]";
const SAME_SPOT = 16;

/** A button changes what is under the pointer, so a double click would also press what comes next. */
function ignoreDoubleClicks() {
  let first = null;
  const onclick = (event) => {
    const { detail, target, screenX: x, screenY: y } = event;
    if (detail > 1 && first && Math.hypot(x - first.x, y - first.y) < SAME_SPOT) {
      event.preventDefault();
      event.stopPropagation();
    } else first = target.closest("button, a") && !target.closest(REPEATABLE) ? { x, y } : null;
  };
  addEventListener("click", onclick, true);
}

/** A link that ended a sentence often arrives with the full stop, or a bracket or a quotation mark. */
function trimAddress() {
  const hash = location.hash.replace(/([.,;:!?)\]'*]|%22|%3E|%E2%80%[9A].|%E3%80%82)+$/i, "");
  if (hash !== location.hash) history.replaceState(history.state, "", hash);
}

document.body.prepend(header());
ignoreDoubleClicks();
// A dialog belongs to the screen that opened it, so it leaves with that screen on Back.
addEventListener("hashchange", closeDialogs);
addEventListener("hashchange", trimAddress);
trimAddress();
