// Starting a game with people, joining one by its short code, and going back to an earlier one.

/** @import { Page } from "../main.js" */
/** @import { RoomSummary } from "./lists.js" */

import { get } from "../api.js";
import { button, el, fill, icon, segmented } from "../dom.js";
import { checkbox, field, form, nameInput, problemLine } from "../forms.js";
import { recall, remember } from "../memory.js";
import { options } from "../options.js";
import { addressOf, openRoom } from "../table/room.js";
import { GameChoice } from "./game-choice.js";
import { roomLink } from "./lists.js";

/** The choices, as the browser keeps them. `hides` says whether the player hides first. */
const USUAL = { way: "friend", together: false, hides: true, hints: false, chosen: {} };

/** @type {Record<string, {icon: string, action: string}>} */
const LOOKS = {
  friend: { icon: "lock", action: "Get a link for your friend" },
  "friend-duel": { icon: "people", action: "Get a link for your friend" },
  race: { icon: "flag", action: "Open a room" },
  challenge: { icon: "dice", action: "Choose the code" },
};

/** @param {Page} page */
export async function peopleScreen({ mount }) {
  /** @type {RoomSummary[]} */
  const rooms = await get("/api/rooms");
  const current = rooms.filter(({ over, waiting }) => waiting || !over);
  const finished = rooms.filter((room) => !current.includes(room));
  const motto = el("p.muted", {}, "Nobody needs an account: a link is enough.");
  mount(
    el(
      "div.people.stack",
      {},
      el("header", {}, el("h1", {}, "Play with people"), motto),
      current.length > 0 && el("nav.stack", { "aria-label": "Your games under way" }, current.map(roomLink)),
      el("div.card", {}, newRoomForm()),
      el("section.card", { "aria-label": "Join a race" }, joinForm(false)),
      finished.length > 0 &&
        el("nav.stack", { "aria-label": "Finished games" }, el("h2", {}, "Finished games"), finished.map(roomLink)),
    ),
  );
}

/** @param {Page} page */
export function joinScreen({ mount }) {
  mount(el("div.card.stack.notice", {}, el("h1", {}, "Join a room"), joinForm(true)));
}

function newRoomForm() {
  const wish = { ...USUAL, .../** @type {Partial<typeof USUAL>} */ (recall("people")) };
  if (!LOOKS[wish.way]) wish.way = USUAL.way;
  const game = new GameChoice({ chosen: wish.chosen, onchange: () => choose({}) });
  const [name, friend] = [nameInput("name"), nameInput("friend-name")];
  const friendField = field("Your friend’s name", friend);
  const places = { link: "By link", here: "At this device" };
  const where = segmented("Where", places, wish.together ? "here" : "link", (at) =>
    choose({ together: at === "here" }),
  );
  const hiders = { you: "I do", friend: "My friend" };
  const first = segmented("Who hides first", hiders, wish.hides ? "you" : "friend", (who) =>
    choose({ hides: who === "you" }),
  );
  const [problem, submit] = [problemLine(), button("", null, { kind: "primary.confirm", type: "submit" })];
  const together = () => wish.together && !where.hidden;

  /** @param {Partial<typeof USUAL>} changes */
  function choose(changes) {
    remember("people", Object.assign(wish, changes, { chosen: game.chooser.chosen }));
    where.hidden = !wish.way.startsWith("friend");
    first.hidden = wish.way !== "friend";
    friendField.hidden = !together();
    game.label();
    fill(submit, together() ? "Start" : LOOKS[wish.way].action);
    fill(problem);
  }

  async function open() {
    const { way, hides, hints } = wish;
    const names = { name: name.value, ...(together() && { friend_name: friend.value }) };
    if (game.check()) await openRoom({ way, hides, hints, ...names, ...game.chooser.request });
  }

  const ways = options.ways.map(({ name: way, title, summary }) => {
    const radio = { type: "radio", name: "way", checked: way === wish.way, "aria-label": title };
    const card = el("span", {}, icon(LOOKS[way].icon), el("b", {}, title), el("small", {}, summary));
    return el("label", {}, el("input", { ...radio, onchange: () => choose({ way }) }), card);
  });
  choose({});
  return form(
    open,
    problem,
    el("fieldset", {}, el("legend.sr-only", {}, "Way to play"), el("div.ways", {}, ways)),
    el("div.side-by-side", {}, where, first),
    el("div.side-by-side", {}, field("Your name", name), friendField),
    game.element,
    checkbox("Allow hints", wish.hints, (hints) => choose({ hints })),
    problem,
    submit,
  );
}

/** @param {boolean} alone Whether it is all that the screen has. */
function joinForm(alone) {
  const plain = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const input = el("input.code-entry", { required: true, maxlength: 12, ...plain, autofocus: alone });
  const [problem, submit] = [problemLine(), button("Join", null, { type: "submit", kind: alone ? "primary" : "" })];

  async function join() {
    /** @type {{key: string}} */
    const room = await get(`/api/codes/${input.value.replace(/[^a-z0-9]/gi, "") || "-"}`);
    location.assign(addressOf(room));
  }

  return form(join, problem, el("div.link", {}, field("Join a race by its room code", input), submit), problem);
}
