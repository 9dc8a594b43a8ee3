"""An explicit argument overrides a preset, and either takes effect or is rejected with its activation
condition."""

import hashlib
import json

import numpy as np
import pytest

from tests import argument_cases
from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.session import run_script_fu

MAP_PIXELS = argument_cases.OPAQUE_MAP
STILL = {"size": 32, "frames": 1}


def convert_value(param, value):
    """Inside GIMP: substitutes a GIMP resource for a gradient or palette value."""
    if param["type"] == "gradient":
        return g.Gimp.Gradient.get_by_name("Golden")
    return g.Gimp.Palette.get_by_name("Tango Icon Theme") if param["type"] == "palette" else value


def describe_layers(layers):
    """Inside GIMP: yields each layer's name, filter count and pixel hash, recursively."""
    for layer in layers:
        yield (
            layer.get_name(),
            len(layer.get_filters()),
            hashlib.sha1(g.read_pixels(layer, np.float32)).hexdigest(),
        )
        yield from describe_layers(layer.get_children() if layer.is_group() else [])


def get_result(effect, directory, arguments):
    """Inside GIMP: returns the precision, layers and file hashes that a call produces, or its error message.

    A "file" argument is relative to a new subdirectory of directory.
    """
    directory = directory / str(len(list(directory.iterdir())))
    directory.mkdir()
    if "file" in arguments:
        arguments = arguments | {"file": directory / arguments["file"]}
    source = arguments.get("source", argument_cases.SOURCE)
    arguments = {name: value for name, value in arguments.items() if name != "source"}
    layers = [] if harness.get_registry()[effect]["kind"] == "generator" else [g.create_layer(source)]
    if effect == "sheet":
        for index in (1, 2):
            g.create_layer(argument_cases.SOURCE // index, layers[0].get_image()).set_visible(index == 1)
    try:
        image = g.run_effect(effect, *layers, **arguments)
    except harness.EffectError as error:
        return str(error)
    files = {path.name: hashlib.sha1(path.read_bytes()).hexdigest() for path in directory.glob("[!.]*")}
    return int(image.get_precision()), list(describe_layers(image.get_layers())), files


def find_ignored_arguments(effect, directory, context, params):
    """Inside GIMP: returns the space-separated names of the params that neither change the result nor
    fail."""
    baseline = get_result(effect, directory, context)
    assert not isinstance(baseline, str), baseline
    ignored = []
    for param in params:
        name = param["name"]
        revealing = argument_cases.REVEALING_ARGUMENTS.get((effect, name), {})
        before = get_result(effect, directory, context | revealing) if revealing else baseline
        values = ["other.png"] if param["type"] == "file" else argument_cases.list_values(param, context)
        results = (
            get_result(effect, directory, context | revealing | {name: convert_value(param, value)})
            for value in values
        )
        if all(result == before for result in results):
            ignored.append(name)
    return " ".join(ignored)


@pytest.mark.parametrize("effect", harness.get_registry())
def test_every_explicit_argument_changes_the_result_or_is_rejected(gimp, tmp_path, effect):
    context = argument_cases.get_base_arguments(effect)
    context |= {"planet-kit": {"file": "kit.html"}, "sheet": {"file": "a.png", "metadata": "aseprite"}}.get(
        effect, {}
    )
    # The preset has its own tests, and "overwrite" matters only where a file exists.
    skipped = {"preset", *(["overwrite"] if "file" in context else [])}
    params = [param for param in harness.get_registry()[effect]["params"] if param["name"] not in skipped]
    assert gimp(find_ignored_arguments, effect, tmp_path, context, params) == ""


@pytest.mark.parametrize("effect", registry_cases.select_effects_with("metadata", harness.get_registry()))
def test_every_output_option_changes_the_files_or_is_rejected(gimp, tmp_path, effect):
    context = argument_cases.get_base_arguments(effect) | {"file": "sheet.png", "metadata": "aseprite"}
    # "file" already implies "sheet", and "bleed" changes only transparent pixels.
    skipped = {"preset", "overwrite", "sheet", "file", "bleed"}
    params = [
        param
        for param in harness.get_registry()[effect]["params"]
        if param["output_option"] and param["name"] not in skipped
    ]
    assert gimp(find_ignored_arguments, effect, tmp_path, context, params) == ""


@pytest.mark.parametrize(
    ("effect", "arguments", "expected_message"),
    [
        (
            "planet",
            {"outline": True},
            "“outline” has no effect here. Leave it out, or set “style” to one of: toon, pixel.",
        ),
        ("planet", {"craters": 0.5}, "set “type” to one of: desert, ice, moon, asteroid, comet."),
        ("planet", {"type": "galaxy", "rings": 1}, "set “type” to one of: terran, ocean"),
        ("planet", {"ramp": True}, "“terraform” and “ramp-to” are both 1"),
        ("planet", {"ramp": True, "ramp_to": 0, "frames": 1}, "set “frames” above 1."),
        ("planet", {"ring_color": "#ff0000"}, "set “rings” above 0."),
        (
            "planet",
            {"outline_color": "#ff0000"},
            "set “style” to one of: toon, pixel; and turn “outline” on.",
        ),
        ("planet", {"size": 40, "width": 32, "height": 32}, "omit “width”; or omit “height”."),
        ("planet", {"surface_map": MAP_PIXELS, "clouds": 1}, "give “cloud-map”"),
        (
            "planet",
            {"type": "star", "surface_map": MAP_PIXELS, "cloud_map": MAP_PIXELS},
            "“cloud-map” has no effect",
        ),
        (
            "planet",
            {"height_map": argument_cases.GRAY_MAP, "normal_map": argument_cases.NORMAL_MAP},
            "omit “normal-map”",
        ),
        ("planet", {"metadata": "godot"}, "give “file”."),
        ("planet", {"sheet": False, "stills": True}, "turn “stills” off."),
        ("planet", {"spin": 0.5}, "“spin” cannot be 0.5. Use a whole number."),
        ("planet", {"size": -1}, "from 1 to 8192"),
        ("planet", {"passes": 2}, "from 0 to 1"),
        ("orb", {"level": 0.2, "levels": 3}, "set “levels” below 2."),
        ("glitch", {"ink": "#ff0000"}, "set “strength” above 0.75"),
    ],
)
def test_error_names_the_activation_condition(gimp, effect, arguments, expected_message):
    def run_in_gimp():
        g.run_effect(effect, *[g.create_layer(MAP_PIXELS)] * (effect in registry_cases.FILTERS), **arguments)

    with pytest.raises(harness.EffectError) as error_info:
        gimp(run_in_gimp)
    assert expected_message in str(error_info.value.args[0])


def test_disabling_an_inactive_feature_is_accepted(gimp):
    absent = {"rings": 0, "clouds": 0, "atmosphere": 0, "outline": False, "spin": 0}
    actual = gimp(lambda: g.read_frames(g.run_effect("planet", type="galaxy", **STILL, **absent)))
    assert np.array_equal(actual, harness.render("planet", type="galaxy", **STILL))


def read_preset(effect, name):
    lines = (
        (harness.SOURCE_ROOT / f"data/presets/{effect}/{name}.preset").read_text().partition("[Arguments]")[2]
    )
    return dict(line.split("=", 1) for line in lines.splitlines() if line and not line.startswith("#"))


@pytest.mark.parametrize(
    ("effect", "preset", "script", "arguments"),
    [
        ("planet", "pixel-galaxy", '#:style "realistic" #:size 256', {"style": "realistic", "size": 256}),
        ("planet", "jovian", "#:seed 0", {"seed": 0}),
        ("orb", "empty-to-full", "#:ramp FALSE", {"ramp": False}),
        ("orb", "health", "#:ramp TRUE", {"ramp": True}),
    ],
)
def test_script_fu_overrides_a_preset_with_a_default_value(tmp_path, effect, preset, script, arguments):
    path = tmp_path / "sheet.png"
    process = run_script_fu(
        f'(orrery-{effect} #:preset "{preset}" {script} #:frames 2 #:bleed 0 #:file "{path}")'
    )
    assert process.returncode == 0, process.stderr
    expected = harness.render(effect, **read_preset(effect, preset) | arguments | {"frames": 2})
    assert registry_cases.compute_difference(harness.load_image(path), np.hstack(expected)).max() == 0


def test_script_fu_rejects_a_fraction_for_an_integer_argument():
    process = run_script_fu("(orrery-planet #:spin 0.5)")
    assert process.returncode == 70 and "Use a whole number" in process.stderr


def test_explicit_fps_overrides_layer_name_durations_in_a_filter(gimp):
    def apply_glitch(**arguments):
        image = g.create_image(96, 72)
        layers = [
            g.create_layer(argument_cases.SOURCE, image, name=f"{index} (200ms)") for index in range(10)
        ]
        return g.read_frames(g.run_effect("glitch", *layers, **arguments))

    for arguments, fps in [({}, 5), ({"fps": 25}, 25)]:
        expected = harness.render("glitch", argument_cases.SOURCE, frames=10, fps=fps)
        assert registry_cases.compute_difference(gimp(apply_glitch, **arguments), expected).max() == 0


def test_explicit_fps_overrides_layer_name_durations_in_a_sheet(gimp, tmp_path):
    def export(**arguments):
        image = g.run_effect("gauge", frames=4, fps=5)
        g.run_effect("sheet", image=image, file=tmp_path / "a.png", metadata="aseprite", **arguments)
        return [
            frame["duration"] for frame in json.loads((tmp_path / "a.json").read_text())["frames"].values()
        ]

    assert gimp(export) == [200] * 4
    assert gimp(export, fps=25) == [40] * 4


@pytest.mark.parametrize("effect", ["planet", "planet-kit"])
def test_a_surface_map_alone_selects_the_custom_type(gimp, tmp_path, effect):
    context = {"size": 32, "surface_map": MAP_PIXELS} | (
        {"file": "kit.html"} if effect == "planet-kit" else {}
    )
    implicit, custom, terran = (
        gimp(get_result, effect, tmp_path, context | {"frames": 2} | extra_arguments)
        for extra_arguments in ({}, {"type": "custom"}, {"type": "terran"})
    )
    assert not isinstance(implicit, str) and implicit[1] == custom[1] != terran[1]


def test_custom_type_adds_no_clouds_or_atmosphere(gimp):
    mars = np.full((64, 128, 3), (170, 80, 40), np.uint8)
    (frame,) = gimp(
        lambda: g.read_frames(g.run_effect("planet", size=128, frames=1, surface_map=mars))
    ).astype(int)
    visible = frame[frame[..., 3] > 16]
    assert visible[:, 2].max() < 100 and np.all(visible[:, 2] <= visible[:, 0] + 20)
    assert abs(frame[..., 3].sum() / 255 - np.pi * 63**2) < 20
