// Which puzzle this is. The address holds its name, so a link gives a friend the very same one.

/** @typedef {Object<string, string>} Place A `difficulty`, and a `day` or else a `seed` with the board's choices. */

export const GRADES = { easy: "Easy", medium: "Medium", hard: "Hard" };

const BOARD_FIELDS = ["edition", "board", "blank", "repeats", "rule", "secrets", "leading_zero"];
const SEEDS = 1_000_000;

const picked = (place, names) => Object.fromEntries(names.filter((name) => (place[name] ?? "") !== "").map((name) => [name, String(place[name])]));

/** The same puzzle always has the same name. */
export const nameOf = (place) => String(new URLSearchParams(picked(place, ["day", "seed", "difficulty", ...BOARD_FIELDS])));

/** The date where the player is. */
export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export const daily = (difficulty) => ({ day: today(), difficulty });

/** A new puzzle on the board of `choices`, which may be a place. */
export const fresh = (choices, difficulty) => ({ ...picked(choices, BOARD_FIELDS), seed: String(Math.floor(Math.random() * SEEDS)), difficulty });

/** @returns {Place} With nothing in the address, today's easy puzzle. */
export function placeInAddress() {
  // A link in a message may have picked up the punctuation after it.
  const asked = Object.fromEntries(new URLSearchParams(location.hash.slice(1).replace(/[.,;:!?)]+$/, "")));
  const place = { ...asked, difficulty: asked.difficulty || "easy", day: asked.seed ? null : asked.day || today() };
  return Object.fromEntries(new URLSearchParams(nameOf(place)));
}

export function go(place) {
  location.hash = nameOf(place);
}
