// The panel that invites others to a room.

/** @import { Room } from "./room.js" */

import { copyButton } from "../clipboard.js";
import { button, el } from "../dom.js";
import { pathOf } from "./network.js";

/**
 * The link, as text to copy and as a QR code, and the short code if the room has one.
 * @param {Room} room
 */
export function invitation({ key, link, note, short_code: code }) {
  if (!link) return null;
  const address = el("input", { value: link, readonly: true, "aria-label": "The link to send" });
  address.onfocus = () => address.select();
  // Sharing fails when the player closes its sheet, which is no fault.
  const share = "share" in navigator && button("Share", () => navigator.share({ url: link }).catch(() => {}));
  const where = el("span", {}, "Go to ", el("b", {}, `${new URL(link).host}/join`), " and enter");
  return el(
    "section.invitation",
    { "aria-label": "Invitation" },
    el("img.qr", { src: `${pathOf(key)}/qr.svg`, alt: "A QR code of the link", width: 200, height: 200 }),
    el(
      "div.stack",
      {},
      code && el("p.short-code", {}, where, el("strong", {}, code)),
      el("div.link", {}, address, copyButton("Copy link", link), share),
      note && el("p.remark.small", {}, note),
    ),
  );
}
