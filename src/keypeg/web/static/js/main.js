// The page at /, /people and /join. It shows the screen that the address names.

/** @import { ApiError } from "./api.js" */
/** @import { Child } from "./dom.js" */

import { failure } from "./api.js";
import { button, el, fill } from "./dom.js";
import { setHelp } from "./help.js";
import { homeScreen } from "./menu/home.js";
import { joinScreen, peopleScreen } from "./menu/people.js";
import { statisticsScreen } from "./menu/statistics.js";
import { loadOptions } from "./options.js";
import { openRoom } from "./table/room.js";
import { showTable } from "./table/screen.js";
import { claimScreen } from "./table/seating.js";

/**
 * @typedef {object} Page What a screen is given.
 * @property {(content: Child) => void} mount Shows this, which has an h1, in place of what was there.
 * @property {(error: ApiError) => void} fail Ends the screen, and says why.
 * @property {(address: string) => void} replace Goes there, and leaves this screen out of the history.
 * @property {AbortSignal} signal Aborted when the screen has been left.
 */

/** @type {[RegExp, (page: Page, ...groups: string[]) => unknown][]} The first that fits the address is taken. */
const ROUTES = [
  [/^\/#game\/([^/]*)/, (page, key) => showTable(page, key, null)],
  [/^\/#play\/(.*)/, (page, id) => openRoom({ game_id: id }, page.replace)],
  [/^\/people#([^/]+)\/host/, (page, key) => showTable(page, key, 0)],
  [/^\/people#([^/]+)\/watch/, (page, key) => showTable(page, key, "none")],
  [
    /^\/(?:people|join)#([^/]+)/,
    (page, key) => (history.state?.token ? claimScreen(page, key, history.state.token) : showTable(page, key, null)),
  ],
  [/^\/#statistics\/?(.*)/, statisticsScreen],
  [/^\/people/, peopleScreen],
  [/^\/join/, joinScreen],
  [/^\//, homeScreen],
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let leaving = new AbortController();

async function show() {
  leaving.abort();
  const own = (leaving = new AbortController());
  // A seat's token leaves the address bar at once, since what stands there gets shared.
  const [invitation, token] = location.hash.split("/seat/");
  if (token) history.replaceState({ token }, "", invitation);
  const address = location.pathname + location.hash;
  /** @type {Page} */
  const page = {
    signal: own.signal,
    mount: (content) => own.signal.aborted || mount(content),
    replace(to) {
      if (own.signal.aborted) return;
      history.replaceState(null, "", to);
      show();
    },
    fail(error) {
      page.mount(failureNotice(error));
      own.abort();
    },
  };
  setHelp(null);
  try {
    await loadOptions();
    for (const [pattern, screen] of ROUTES) {
      const match = pattern.exec(address);
      if (match) return void (await screen(page, ...match.slice(1)));
    }
  } catch (error) {
    page.fail(failure(error));
  }
}

const isHome = () => location.pathname + location.hash === "/";

/** @param {Child} content */
function mount(content) {
  const first = !main.querySelector("h1");
  const heading = /** @type {HTMLElement} */ (fill(main, content).querySelector("h1"));
  scrollTo(0, 0);
  document.title = isHome() ? "Keypeg" : `${heading.textContent} · Keypeg`;
  heading.tabIndex = -1;
  const wanted = main.querySelector("[autofocus]") ?? (first ? null : heading);
  if (wanted instanceof HTMLElement) wanted.focus({ preventScroll: true });
}

/** @param {ApiError} error */
function failureNotice({ message, status }) {
  const hopeful = status === 0 || status >= 429;
  const [href, label] =
    location.pathname === "/" ? ["#", "Back to the start"] : ["/people", "Start a game with people"];
  return el(
    "div.card.stack.notice",
    {},
    el("h1", {}, "That did not work"),
    el("p", {}, message),
    hopeful && button("Try again", show, { kind: "primary" }),
    !isHome() && el(hopeful ? "a.button" : "a.button.primary", { href }, label),
  );
}

addEventListener("hashchange", show);
show();
