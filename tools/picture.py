"""Retake docs/images/game.png. It needs the `dev` extra, Chromium on PATH and the font Inter."""

import base64
import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))

from game_page import button, play, show  # noqa: E402
from games import dealing  # noqa: E402
from servers import running_server  # noqa: E402

from keypeg import edition  # noqa: E402

FRAME = """<body style="margin: 0; background: #f5efe4">
<img src="data:image/png;base64,{}" style="mask: linear-gradient(90deg, red 90%, transparent)">
<img src="data:image/png;base64,{}" style="position: absolute; top: 32px; right: 30px; width: 390px;
    height: 750px; border: 18px solid #0d0e12; border-radius: 44px">"""


def pegs(page):
    rows = [f"guess {code}" for code in ("1122", "1344", "3526", "1462")]
    show(page, play(page, *rows, game_id=dealing("3632").game_id))
    page.keyboard.type("36.?")
    for step in ("Next: deduction", "Another deduction"):
        button(page, step).click()


def words(page):
    game = dealing("those", board=edition("word"))
    show(page, play(page, "guess crane", "guess spite", "guess stove", game_id=game.game_id))
    page.keyboard.type("tho")


with (
    tempfile.TemporaryDirectory() as folder,
    running_server(folder) as server,
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    shots = []
    for scene, width, height, theme in ((pegs, 1360, 850, "light"), (words, 390, 750, "dark")):
        size = {"width": width, "height": height}
        page = browser.new_page(base_url=server.url, viewport=size, color_scheme=theme)
        scene(page)
        page.mouse.move(0, 0)
        page.wait_for_timeout(2000)
        shots.append(base64.b64encode(page.screenshot()).decode())
    page = browser.new_page(viewport={"width": 1810, "height": 850})
    page.set_content(FRAME.format(*shots))
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # A palette halves the file, and only a palette that is passed in is dithered.
    picture.quantize(palette=picture.quantize(kmeans=3)).save(
        ROOT / "docs/images/game.png", optimize=True
    )
