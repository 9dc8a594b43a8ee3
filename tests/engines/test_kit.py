"""Compares the WebGL page of an exported kit with the CPU renderer's frames."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.engines.browser import decode_data_url
from tests.gimp import gimp_helpers as g
from tests.gimp.test_user_maps import RELIEF_VIEW, get_radii, make_polar_slope

# At 1 fps, the frame index is the shader's time. Drift is off, since only the renderer makes it periodic.
BASE_ARGUMENTS = {
    "size": 192,
    "frames": 8,
    "fps": 1,
    "cloud_drift": 0,
    "plumes": 0,
    "lightning": 0,
    "flow": 0,
}
UNLIT = {"lighting": 0, "atmosphere": 0}


def load_earth_day_arguments():
    return {
        "type": "terran",
        "surface_map": harness.load_image(harness.XPLANET_IMAGES / "earth.jpg")[::2, ::2],
    }


def load_earth_arguments():
    return load_earth_day_arguments() | {
        "night_map": harness.load_image(harness.XPLANET_IMAGES / "night.jpg")[::2, ::2]
    }


def composite_on_black(frame):
    return frame[..., :3] * (frame[..., 3:] / 255)


def export_kit(page, **arguments):
    return [layer.get_name() for layer in g.run_effect("planet-kit", file=page, **arguments).get_layers()]


def draw_webgl_frame(browser, seconds):
    """Returns the pixels of the page's canvas at the given animation time."""
    return decode_data_url(browser.evaluate(f"ready.then(() => (draw({seconds}), canvas.toDataURL()))"))


@pytest.mark.parametrize(
    ("arguments", "max_mean_error"),
    [
        (UNLIT | {"type": "grid", "tilt": 20, "pitch": 50, "longitude": 70}, 3),
        (UNLIT | {"seed": 2, "spin": -1, "cloud_spin": 2}, 2.5),
        (UNLIT | {"maps": load_earth_day_arguments, "clouds": 0, "pitch": -25}, 2),
        ({"seed": 7, "sun_spin": 1}, 3),
        ({"maps": load_earth_arguments, "sun_azimuth": -95}, 3),
        ({"type": "lava", "terraform": 0.7}, 3),
        ({"type": "moon", "diameter": 150}, 3),
        ({"type": "gas-giant"}, 3),
    ],
)
def test_webgl_page_matches_the_cpu_renderer(gimp, browser, tmp_path, arguments, max_mean_error):
    arguments = BASE_ARGUMENTS | arguments
    arguments |= arguments.pop("maps", dict)()
    gimp(export_kit, tmp_path / "planet.html", **arguments)
    for sibling_path in tmp_path.glob("planet-*"):
        sibling_path.unlink()
    browser.open_url((tmp_path / "planet.html").as_uri())
    rendered = harness.render("planet", **arguments, evolution=0)
    for frame in (0, 1, 5):
        webgl_frame = draw_webgl_frame(browser, frame)
        is_visible = rendered[frame, ..., 3] > 0
        error = abs(composite_on_black(webgl_frame) - composite_on_black(rendered[frame]))[is_visible]
        print(
            f"frame {frame}: mean error {error.mean():.2f} levels, 99 % within {np.percentile(error, 99):.1f}"
        )
        assert error.mean() < max_mean_error and webgl_frame[0, 0, 3] == 0
        assert abs(webgl_frame[..., 3].astype(int) - rendered[frame, ..., 3]).mean() < 1
    assert abs(composite_on_black(webgl_frame) - composite_on_black(rendered[4])).mean() > 2 * error.mean()
    assert not browser.list_console_errors()


def test_page_animates_and_its_sun_follows_the_pointer(gimp, browser, tmp_path):
    page = tmp_path / 'Größe <惑星> & "@SIZE@".HTML'
    gimp(export_kit, page, size=64, sun_azimuth=-70)
    browser.open_url(page.as_uri())
    capture_script = """ready.then(() => new Promise((resolve) =>
        setTimeout(() => requestAnimationFrame(() => resolve(canvas.toDataURL())), 50)))"""
    assert browser.evaluate(capture_script) != browser.evaluate(capture_script)
    assert browser.evaluate("document.title") == page.stem

    def measure_right_minus_left():
        frame = composite_on_black(draw_webgl_frame(browser, 0))
        return frame[:, 32:].mean() - frame[:, :32].mean()

    assert measure_right_minus_left() < -10
    bounds = browser.evaluate("canvas.getBoundingClientRect().toJSON()")
    browser.send_command(
        "Input.dispatchMouseEvent",
        type="mousePressed",
        x=bounds["x"] + 50,
        y=bounds["y"] + 32,
        button="left",
        buttons=1,
    )
    assert measure_right_minus_left() > 10


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        *[({"type": name}, "another type") for name in ("star", "black-hole", "galaxy", "toy")],
        ({"type": "ringed-giant"}, "rings"),
        ({"type": "asteroid"}, "lumps"),
        ({"plumes": 1}, "plumes"),
        ({"size": 2049}, "2048"),
    ],
)
def test_unsupported_features_are_rejected(gimp, tmp_path, arguments, expected_message):
    with pytest.raises(harness.EffectError, match=expected_message):
        gimp(export_kit, tmp_path / "planet.html", **arguments)
    assert not list(tmp_path.iterdir())


def test_single_frame_preset_spins_at_the_default_speed(gimp, tmp_path):
    (tmp_path / "still.preset").write_text("[Orrery]\nformat=1\neffect=planet\n[Arguments]\nframes=1\n")
    gimp(export_kit, tmp_path / "a.html", preset=str(tmp_path / "still.preset"))
    assert f"speeds = vec3({25 / 128:.6f}," in (tmp_path / "a.gdshader").read_text()


def test_the_largest_kit_has_no_texture_above_4096(gimp, tmp_path):
    gimp(export_kit, tmp_path / "planet.html", type="grid", size=2048)
    assert max(max(harness.load_image(path).shape) for path in tmp_path.glob("*.png")) == 4096


def test_the_page_reports_a_texture_above_the_webgl_limit(gimp, browser, tmp_path):
    page = tmp_path / "planet.html"
    gimp(export_kit, page, type="grid", size=512)
    texture_limit_script = """<script>
      const { getParameter } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.getParameter = function (name) {
        return name === this.MAX_TEXTURE_SIZE ? 1024 : getParameter.call(this, name);
      };
    </script>"""
    page.write_text(page.read_text().replace("<canvas>", texture_limit_script + "<canvas>"))
    browser.open_url(page.as_uri())
    message = browser.evaluate('ready.catch(() => {}).then(() => document.querySelector("p").textContent)')
    assert "limit is 1024" in message and "smaller size" in message


def test_the_shader_shades_a_slope_across_a_pole_as_on_the_equator(gimp, browser, tmp_path):
    frames = []
    for pitch in (90, 0):
        page = tmp_path / f"pitch-{pitch}.html"
        view = {"size": 256, "relief": 4, "sun_azimuth": -70, "pitch": pitch}
        gimp(export_kit, page, **RELIEF_VIEW | view, height_map=make_polar_slope())
        browser.open_url(page.as_uri())
        frames.append(draw_webgl_frame(browser, 0).astype(int))
    assert np.abs(frames[0] - frames[1])[get_radii(256) < 8].max() <= 4
