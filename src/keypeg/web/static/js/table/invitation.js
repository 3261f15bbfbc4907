// The links to a room: the invitation, a seat's private link, and the view for a projector.

/** @import { Child } from "../dom.js" */
/** @import { Connection } from "./network.js" */
/** @import { Room } from "./room.js" */

import { failure } from "../api.js";
import { copyButton } from "../clipboard.js";
import { button, el, fill, openDialog } from "../dom.js";
import { pathOf } from "./network.js";
import { isHost } from "./room.js";

/** @type {(link: string, label: string, ...more: Child[]) => HTMLElement} */
function linkLine(link, label, ...more) {
  const address = el("input", { value: link, readonly: true, "aria-label": label });
  address.onfocus = () => address.select();
  return el("div.link", {}, address, copyButton("Copy link", link), more);
}

/** @type {(qr: string, note: string | null, ...content: Child[]) => Child} */
const withCode = (qr, note, ...content) => [
  el("img.qr", { src: qr, alt: "A QR code of the link", width: 200, height: 200 }),
  el("div.stack", {}, content, note && el("p.remark.small", {}, note)),
];

/**
 * The link, as text to copy and as a QR code, and the short code if the room has one.
 * @param {Room} room
 */
export function invitation({ key, link, note, short_code: code }) {
  if (!link) return null;
  // Sharing fails when the player closes its sheet, which is no fault.
  const share = "share" in navigator && button("Share", () => navigator.share({ url: link }).catch(() => {}));
  const where = el("span", {}, "Go to ", el("b", {}, `${new URL(link).host}/join`), " and enter");
  const typed = code && el("p.short-code", {}, where, el("strong", {}, code));
  const content = withCode(`${pathOf(key)}/qr.svg`, note, typed, linkLine(link, "The link to send", share));
  return el("section.invitation", { "aria-label": "Invitation" }, content);
}

/**
 * How to go on elsewhere. A host's screen may be on a projector, so there the private link takes another press.
 * @type {(room: Room, connection: Connection) => void}
 */
export function showOtherScreen(room, connection) {
  const own = el("div.invitation", {}, button("Show my private link", reveal));

  async function reveal() {
    const given = await connection.seatLink().catch(failure);
    if (given instanceof Error) fill(own, el("p.problem", {}, given.message), button("Try again", reveal));
    else fill(own, withCode(given.qr, given.note, linkLine(given.link, "Your private link")));
  }

  const byCode = room.short_code && " Or enter the room code there, and choose Watch.";
  const projector = isHost(room) && [
    el("h3", {}, "A projector"),
    el("p", {}, "This link shows the room, and can make no move.", byCode),
    linkLine(`${room.link}/watch`, "The link for a projector"),
    el("h3", {}, "Your own seat"),
  ];
  const warning =
    "Open your private link on the other device, or in the other browser. It works once, and whoever opens it takes your seat, so show it to nobody.";
  openDialog("Another screen", projector, el("p", {}, warning), own);
  if (!projector) reveal();
}
