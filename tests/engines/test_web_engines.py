"""Runs the manual's PixiJS and Phaser code on exported sheets, and checks the order and timing of the
frames."""

import functools
import http.server
import itertools
import json
import re
import threading
from urllib.parse import quote

import jsonschema
import numpy as np
import pytest

from tests import render_harness as harness
from tests.engines.browser import decode_data_url
from tests.gimp import gimp_helpers as g
from tests.gimp.sheet_helpers import create_animation, list_page_paths, make_random_frames

NODE_MODULES = harness.SOURCE_ROOT / "node_modules"
LIBRARIES = {"pixi.js": "pixi.js/dist/pixi.min.mjs", "phaser": "phaser/dist/phaser.esm.min.js"}
WIDTH, HEIGHT, TICK_MS = 12, 10, 20
DURATIONS_MS = [40, 60, 40, 100, 40, 40, 80, 40, 40, 60, 40, 40]
FRAMES = make_random_frames(len(DURATIONS_MS), WIDTH, HEIGHT)
TICK_COUNT = 2 * sum(DURATIONS_MS) // TICK_MS + 4  # longer than one cycle of any playback mode
FORWARD_ORDER = list(range(len(FRAMES)))
FRAME_ORDERS = {
    "loop": FORWARD_ORDER,
    "once": FORWARD_ORDER,
    "ping-pong": FORWARD_ORDER + FORWARD_ORDER[-2:0:-1],
}

# record() copies the sprite into a vertical strip at each tick, and returns the strip as a base64 PNG.
RECORDER_SCRIPT = f"""
const strip = new OffscreenCanvas({WIDTH}, {HEIGHT * TICK_COUNT});
export async function record(canvas, x, y, advance) {{
  for (let i = 0; i < {TICK_COUNT}; i++) {{
    advance(i ? {TICK_MS} : 1);
    strip.getContext("2d").drawImage(canvas, x, y, {WIDTH}, {HEIGHT}, 0, i * {HEIGHT}, {WIDTH}, {HEIGHT});
  }}
  return btoa(String.fromCharCode(...new Uint8Array(await (await strip.convertToBlob()).arrayBuffer())));
}}"""
# Each script stops the engine's clock and advances it manually.
PLAYER_SCRIPTS = {
    "pixi.js": """
        app.ticker.stop();
        planet.autoUpdate = false;
        planet.gotoAndPlay(0);
        export const animationKeys = AnimatedSprite.fromFrames(sheet.data.animations.planet).textures
          .map((texture) => texture.label);
        export const keys = [sheet, ...sheet.linkedSheets].flatMap((page) => Object.keys(page.textures));
        export const captures = await record(app.canvas, 0, 0, (ms) => {
          planet.update({ deltaTime: ms * 0.06 });
          app.render();
        });""",
    "phaser": f"""
        while (!game.scene.scenes[0]?.children?.length)
          await new Promise((resolve) => setTimeout(resolve, 10));
        game.loop.stop();
        game.scene.scenes[0].children.first.anims.restart();
        let now = game.loop.time;
        export const captures = await record(game.canvas, {256 - WIDTH // 2}, {256 - HEIGHT // 2},
                                          (ms) => game.step((now += ms), ms));""",
}


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def server_url(tmp_path):
    """Serves tmp_path and the npm libraries on the loopback address."""
    (tmp_path / "modules").symlink_to(NODE_MODULES)
    imports = {"imports": {name: f"/modules/{path}" for name, path in LIBRARIES.items()}}
    (tmp_path / "index.html").write_text(f'<script type="importmap">{json.dumps(imports)}</script><body>')
    handler = functools.partial(QuietHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def export_sheet(file, frames=FRAMES, **arguments):
    names = [f"{i} ({duration}ms)" for i, duration in enumerate(DURATIONS_MS)]
    g.call_procedure(
        "orrery-sheet", image=create_animation(frames, names), file=file, padding=1, extrude=1, **arguments
    )


def read_manual_example(library):
    """Returns the JavaScript block of docs/engines.md that imports library."""
    blocks = re.findall(r"```js\n(.*?)```", (harness.SOURCE_ROOT / "docs/engines.md").read_text(), re.DOTALL)
    return next(block for block in blocks if f'from "{library}"' in block)


def identify_frame(capture):
    """Returns the index of the frame that capture shows, on a black background."""
    on_black = FRAMES[..., :3] * (FRAMES[..., 3:] / 255)
    errors = abs(on_black - capture[..., :3]).max(axis=(1, 2, 3))
    assert errors.min() <= 1.5
    return errors.argmin()


@pytest.mark.parametrize(("library", "metadata"), [("pixi.js", "pixi"), ("phaser", "aseprite")])
@pytest.mark.parametrize(("max_size", "page_count"), [(4096, 1), (30, 3)])
@pytest.mark.parametrize("playback", FRAME_ORDERS)
def test_every_frame_plays_in_order(
    gimp, browser, server_url, tmp_path, library, metadata, max_size, page_count, playback
):
    mode = {} if playback == "loop" else {"playback": playback}
    gimp(export_sheet, tmp_path / "planet.png", metadata=metadata, max_size=max_size, **mode)
    stems = [page.stem for page in list_page_paths(tmp_path / "planet.png")]
    code = read_manual_example(library).replace('["planet"]', json.dumps(stems), 1)
    (tmp_path / "game.js").write_text(code + RECORDER_SCRIPT + PLAYER_SCRIPTS[library])
    browser.open_url(server_url)
    result = browser.evaluate('import("/game.js").then((exports) => ({ ...exports }))')
    frame_indices = map(
        identify_frame, decode_data_url(result["captures"]).reshape(TICK_COUNT, HEIGHT, WIDTH, 4)
    )
    order, durations_ms = zip(
        *((frame, len(list(group)) * TICK_MS) for frame, group in itertools.groupby(frame_indices)),
        strict=True,
    )
    assert len(stems) == page_count
    cycle = FRAME_ORDERS[playback]
    expected = cycle if playback == "once" else [*cycle, 0, 1]
    assert list(order if playback == "once" else order[: len(expected)]) == expected
    assert list(durations_ms[: len(expected) - 1]) == [DURATIONS_MS[frame] for frame in expected[:-1]]
    assert library != "pixi.js" or result["animationKeys"] == [result["keys"][frame] for frame in cycle]
    assert not browser.list_console_errors()


def load_pixi_animations(browser, server_url, urls):
    """Loads all sheets, then draws each one's animation from the textures in PixiJS's global cache."""
    browser.open_url(server_url)
    results = browser.evaluate(f"""(async () => {{
      const {{ AnimatedSprite, Assets, autoDetectRenderer }} = await import("pixi.js");
      const renderer = await autoDetectRenderer({{}}), sheets = [];
      for (const url of {json.dumps(urls)}) sheets.push(await Assets.load(url));
      return Promise.all(sheets.map((sheet) => Promise.all(
        AnimatedSprite.fromFrames(Object.values(sheet.data.animations)[0]).textures
          .map((texture) => renderer.extract.base64(texture)))));
    }})()""")
    return [np.stack([decode_data_url(frame) for frame in frames]) for frames in results]


@pytest.mark.parametrize("stem", ["no#1", "a?", "a%20b", "100%", 'Größe 惑星 "1" \\ [a]&b@2x'])
def test_pixi_loads_a_name_with_url_syntax(gimp, browser, server_url, tmp_path, stem):
    frames = FRAMES | np.uint8([0, 0, 0, 255])
    gimp(export_sheet, tmp_path / f"{stem}.png", frames, metadata="pixi", max_size=30)
    (loaded,) = load_pixi_animations(browser, server_url, [quote(f"{stem}.json")])
    assert np.array_equal(loaded, frames)


def test_pixi_distinguishes_sheets_with_the_same_file_name(gimp, browser, server_url, tmp_path):
    hero = FRAMES | np.uint8([0, 0, 0, 255])
    enemy = hero.copy()
    enemy[-1, ..., :3] //= 2  # only the last page differs
    sheets = {"hero/art": hero, "enemy/art": enemy}
    for directory, frames in sheets.items():
        (tmp_path / directory).mkdir(parents=True)
        gimp(export_sheet, tmp_path / directory / "idle.png", frames, metadata="pixi", max_size=30)
    loaded = load_pixi_animations(browser, server_url, [f"{directory}/idle.json" for directory in sheets])
    assert np.array_equal(loaded, [hero, enemy])
    assert not browser.list_console_errors()


@pytest.mark.parametrize("playback", FRAME_ORDERS)
def test_the_aseprite_schema_accepts_every_page(gimp, tmp_path, playback):
    schema = json.loads((NODE_MODULES / "@kayahr/aseprite/lib/aseprite.schema.json").read_text())
    gimp(export_sheet, tmp_path / "a.png", metadata="aseprite", max_size=30, playback=playback)
    gimp(export_sheet, tmp_path / "b.png", metadata="pixi")
    for name in ("a", "a-2", "a-3"):
        sheet = json.loads((tmp_path / f"{name}.json").read_text())
        jsonschema.validate(sheet, schema)
        assert np.array_equal(
            harness.load_image(tmp_path / sheet["meta"]["image"]).shape[:2],
            [sheet["meta"]["size"][key] for key in "hw"],
        )
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads((tmp_path / "b.json").read_text()), schema)
