"""The planet's "ramps" and "max-colors", and the automatic fit to a palette."""

import colorsys
import itertools
import re

import numpy as np
import pytest

from tests import render_harness as harness

BASE_ARGUMENTS = {"style": "pixel", "size": 64, "frames": 4, "seed": 5}
TYPES = [name for name in harness.get_registry()["planet"]["params"][0]["choices"] if name != "custom"]
HEX_COLOR = "#[0-9a-f]{6}"
# Four grays, and three lightness steps of six hues.
PALETTE = [
    "#"
    + bytes(round(255 * channel) for channel in colorsys.hls_to_rgb(hue / 360, lightness, saturation)).hex()
    for hue, lightness, saturation in [
        *((0, lightness, 0) for lightness in (0.05, 0.4, 0.7, 0.97)),
        *itertools.product((0, 30, 120, 175, 215, 270), (0.17, 0.42, 0.7), [0.7]),
    ]
]


def render_planet(**arguments):
    return harness.render("planet", **BASE_ARGUMENTS | arguments)


def describe_ramps(**arguments):
    return harness.describe_ramps("planet", **BASE_ARGUMENTS | arguments)


def parse_ramps(text):
    return {name: tones.split() for name, tones in (clause.split(":") for clause in text.split("; "))}


def get_palette_arguments(palette=PALETTE):
    return {"palette_source": "palette", "palette": " ".join(palette)}


def pack_colors(frames):
    """Returns each pixel as 0xrrggbb, or -1 if it is transparent."""
    return np.where(frames[..., 3] > 0, frames[..., :3].astype(int) @ [1 << 16, 1 << 8, 1], -1)


def collect_colors(frames):
    return {f"#{color:06x}" for color in np.unique(pack_colors(frames)) if color >= 0}


def randomize_colors(text):
    """Returns text with a different random color in place of each of its colors."""
    colors = iter(np.random.default_rng(1).choice(1 << 24, 400, replace=False))
    return re.sub(HEX_COLOR, lambda _: f"#{next(colors):06x}", text)


@pytest.mark.parametrize(
    "arguments",
    [
        *({"type": name, "outline": index % 2 == 0} for index, name in enumerate(TYPES)),
        {"size": 24, "frames": 1},
        {"rings": 1, "plumes": 1, "rim": 2, "lightning": 2, "sun_spin": 1, "size": 96},
        {"surface_map": np.random.default_rng(0).integers(0, 256, (4, 8, 3), np.uint8), "type": "custom"},
    ],
    ids=lambda arguments: arguments.get("type", "terran"),
)
def test_pixel_output_has_exactly_the_colors_of_complete_ramps(arguments):
    automatic = describe_ramps(**arguments)
    assert np.array_equal(render_planet(ramps=automatic, **arguments), render_planet(**arguments))
    ramps = randomize_colors(automatic)
    assert collect_colors(render_planet(ramps=ramps, **arguments)) == set(re.findall(HEX_COLOR, ramps))


@pytest.mark.parametrize("planet_type", ["terran", "lava", "ringed-giant", "star", "black-hole", "galaxy"])
def test_toon_output_has_other_colors_only_at_edges(planet_type):
    arguments = {"type": planet_type, "style": "toon", "size": 160, "frames": 2, "outline": True}
    ramps = randomize_colors(describe_ramps(**arguments))
    frames = render_planet(ramps=ramps, **arguments)
    expected = set(re.findall(HEX_COLOR, ramps))
    assert expected <= collect_colors(frames)

    windows = np.lib.stride_tricks.sliding_window_view(pack_colors(frames), (3, 3), axis=(1, 2))
    is_flat = (windows == windows[..., 1:2, 1:2]).all(axis=(-1, -2))
    assert collect_colors(frames[:, 1:-1, 1:-1][is_flat]) <= expected


@pytest.mark.parametrize("precision", ["16-bit", "float"])
@pytest.mark.parametrize("planet_type", ["terran", "galaxy"])
def test_colors_are_exact_at_every_precision(planet_type, precision):
    arguments = {"type": planet_type, "ramps": "sea: #123456; gas: #123456 #fedcba", "max_colors": 6}
    frames = render_planet(precision=precision, **arguments)
    scale = 255 if precision == "float" else 1 / 257
    assert np.abs(frames * scale - render_planet(**arguments)).max() < 1e-3


def test_short_ramps_color_every_seed_from_light_to_shade():
    colors = ["#f0f0c0", "#c08060", "#603050"]
    ramps = "; ".join(f"{name}: {' '.join(colors)}" for name in ("sea", "land", "ice"))
    for seed in range(4):
        (frame,) = render_planet(type="moon", seed=seed, frames=1, ramps=ramps, rim=0, atmosphere=0, glow=0)
        mean_x = [np.nonzero(pack_colors(frame) == int(color[1:], 16))[1].mean() for color in colors]
        assert collect_colors(frame) == set(colors)
        assert mean_x == sorted(mean_x)  # the sun is on the left


def test_omitted_ramps_and_auto_tones_stay_automatic():
    tones = parse_ramps(describe_ramps())["cloud"]
    index = next(index for index, tone in enumerate(tones) if tone != "-")
    edited = " ".join("#ff00fe" if other == index else "auto" for other in range(len(tones)))
    before, after = pack_colors(render_planet()), pack_colors(render_planet(ramps=f"cloud: {edited}"))
    assert set(before[before != after]) == {int(tones[index][1:], 16)}
    assert set(after[before != after]) == {0xFF00FE}


def test_a_numbered_ramp_overrides_that_of_its_material():
    name = next(name for name in parse_ramps(describe_ramps()) if name.startswith("land-"))
    ramps = parse_ramps(describe_ramps(ramps=f"{name}: #010203; land: #040506"))
    assert set(ramps.pop(name)) - {"-"} == {"#010203"}
    assert {tone for other, tones in ramps.items() if "land" in other for tone in tones} - {"-"} == {
        "#040506"
    }


def test_the_frame_count_does_not_change_the_first_frame():
    arguments = {"ramps": "sea: #80d0ff #4080c0 #102040; land: #c0f080 #204020", "sun_spin": 1}
    assert np.array_equal(render_planet(frames=1, **arguments)[0], render_planet(frames=8, **arguments)[0])


def test_spelling_of_ramps_is_tolerant():
    expected = render_planet(ramps="sea: #80d0ff #102040; land-4: #aabbcc; cloud: #ffeedd auto")
    assert np.array_equal(
        render_planet(ramps=" Clouds=FFEEDD,AUTO ;;\r\nLAND 4 :#AABBCC\nsea:80d0ff,\t#102040;"), expected
    )


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ({"ramps": "ocean: #102030"}, "“ocean”. Choose one of: sea, sea-1 … sea-8, land,"),
        ({"ramps": "land-9: #102030"}, "“land-9”. Choose one of"),
        ({"ramps": "cloud-1: #102030"}, "“cloud-1”. Choose one of"),
        ({"ramps": "#102030"}, "Write a name, a colon and colors"),
        ({"ramps": "sea:"}, "Write a name, a colon and colors"),
        ({"ramps": "sea: #10203"}, "“#10203”. Write each tone as #rrggbb"),
        ({"ramps": "sea: #102030 land: #405060"}, "put a semicolon between ramps"),
        ({"ramps": "sea: #102030; SEA: #405060"}, "An earlier ramp has that name"),
        ({"ramps": "sea:" + " #102030" * 17}, "at most 16 tones"),
        ({"ramps": "sea: 3"}, "entry 3, but there is no palette"),
        ({"ramps": "sea: 22"} | get_palette_arguments(), "Use an entry from 0 to 21"),
        ({"ramps": "sea: #102030 #405060", "background": "#000001", "max_colors": 2}, "need 3 colors"),
    ],
)
def test_invalid_ramps_name_the_cause_and_the_remedy(arguments, expected_message):
    with pytest.raises(harness.EffectError, match=re.escape(expected_message)):
        render_planet(**arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"type": "galaxy"},
        {"background": "#ff00ff", "outline": True},
        {"sky": 1, "diameter": 40, "fly_around": True},
        {"sky_map": np.random.default_rng(0).integers(0, 256, (32, 64, 3), np.uint8), "diameter": 40},
        {"ramp": True, "terraform": 0},
    ],
    ids=["plain", "volume", "background", "sky", "sky-map", "terraform"],
)
def test_color_limit_holds_over_all_frames_and_keeps_explicit_colors(arguments):
    arguments = arguments | {"ramps": "cloud: #123456; gas: #123456 auto auto auto auto auto auto auto"}
    unlimited = render_planet(**arguments)
    limited = render_planet(max_colors=5, **arguments)
    assert len(collect_colors(limited)) == 5
    assert "#123456" in collect_colors(limited) <= collect_colors(unlimited)
    assert np.array_equal(limited[..., 3], unlimited[..., 3])
    assert np.array_equal(render_planet(max_colors=5, tile=(24, 17), threads=1, **arguments), limited)


def test_described_ramps_follow_the_color_limit():
    assert set(re.findall(HEX_COLOR, describe_ramps(max_colors=6))) == collect_colors(
        render_planet(max_colors=6)
    )


@pytest.mark.parametrize("planet_type", ["terran", "lava", "black-hole"])
def test_changing_an_entry_recolors_exactly_its_pixels(planet_type):
    ramps = describe_ramps(type=planet_type, **get_palette_arguments())
    before = pack_colors(render_planet(type=planet_type, **get_palette_arguments()))
    entry = int(re.search(r" (\d+)", ramps)[1])
    palette = [*PALETTE[:entry], "#ff00fe", *PALETTE[entry + 1 :]]
    after = pack_colors(render_planet(type=planet_type, ramps=ramps, **get_palette_arguments(palette)))
    assert np.array_equal(after, np.where(before == int(PALETTE[entry][1:], 16), 0xFF00FE, before))
    assert (after == 0xFF00FE).any()


def test_toon_style_uses_the_palette():
    ramps = parse_ramps(describe_ramps(style="toon", **get_palette_arguments()))
    entries = {int(tone) for tones in ramps.values() for tone in tones if tone != "-"}
    colors = collect_colors(render_planet(style="toon", **get_palette_arguments()))
    assert len(entries) > 5 and {PALETTE[entry] for entry in entries} <= colors


def get_hue_and_saturation(color):
    """Returns the HSV hue in degrees, and the saturation."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(color[1:]))
    return 360 * hue, saturation


@pytest.mark.parametrize("planet_type", ["terran", "desert", "lava", "gas-giant"])
def test_fit_keeps_the_hue_of_each_tone(planet_type):
    """The nearest colors to a dull brown or violet include a green and a teal, which the fit must avoid."""
    for seed in range(4):
        arguments = {"type": planet_type, "seed": seed, "frames": 1}
        automatic = parse_ramps(describe_ramps(**arguments))
        for name, tones in parse_ramps(describe_ramps(**arguments, **get_palette_arguments())).items():
            for color, entry in zip(automatic[name], tones, strict=True):
                if color == "-":
                    continue
                (hue, saturation), (new_hue, new_saturation) = map(
                    get_hue_and_saturation, (color, PALETTE[int(entry)])
                )
                if saturation > 0.25 and new_saturation > 0:
                    assert abs((new_hue - hue + 180) % 360 - 180) < 80, (
                        seed,
                        name,
                        color,
                        PALETTE[int(entry)],
                    )
