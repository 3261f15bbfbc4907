// The Assistant page: advice for a game that is played somewhere else.

import { announce, fill } from "../dom.js";
import { setHelp } from "../help.js";
import { Screen } from "./screen.js";
import { showAssistantHelp } from "./help.js";
import { Sheet } from "./sheet.js";

const sheet = new Sheet((news) => {
  announce(news);
  draw();
});
let desk = null;

function draw() {
  if (JSON.stringify(desk?.board) !== JSON.stringify(sheet.board)) {
    desk?.close();
    desk = new Screen(sheet);
    fill(document.querySelector("main"), desk.element);
  }
  desk.refresh();
}

addEventListener("keydown", (event) => desk.press(event));
setHelp(() => showAssistantHelp(sheet.board));
draw();
