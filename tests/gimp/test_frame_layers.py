"""The layers of a new image: their visibility, the selected one, and their export by GIMP's own plug-ins."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.animation_files import decode_animation, export_animation
from tests.gimp.sheet_helpers import zero_transparent_pixels

ANIMATED_EFFECTS = registry_cases.select_effects_with(
    "frames", registry_cases.GENERATORS + registry_cases.LAYER_EFFECTS
)
EXTRA_OUTPUTS = [
    (effect, argument)
    for argument in ("passes", "separate")
    for effect in registry_cases.select_effects_with(argument, registry_cases.GENERATORS)
]


def create_image(effect, **arguments):
    """Inside GIMP. A filter's source is translucent, so that stacked frames would add up."""
    source = (
        [g.create_layer(registry_cases.make_test_pixels(48, 40) // 2 + 20)]
        if effect in registry_cases.LAYER_EFFECTS
        else []
    )
    return g.run_effect(effect, *source, **registry_cases.get_small_arguments(effect, **arguments))


def is_visible_on_canvas(layer):
    return layer is None or (layer.get_visible() and is_visible_on_canvas(layer.get_parent()))


@pytest.mark.parametrize("effect", ANIMATED_EFFECTS)
def test_the_canvas_and_a_png_show_only_the_first_frame(gimp, tmp_path, effect):
    def run_in_gimp():
        image = create_image(effect, frames=4)
        g.call_procedure("file-png-export", image=image, file=tmp_path / "canvas.png")
        return (
            g.read_frames(image),
            g.read_composite(image),
            [layer.get_visible() for layer in g.list_layers(image)],
        )

    frames, canvas, visibility = gimp(run_in_gimp)
    assert visibility == [True, False, False, False]
    assert registry_cases.compute_difference(canvas, frames[0]).max() == 0
    assert (
        registry_cases.compute_difference(harness.load_image(tmp_path / "canvas.png"), frames[0]).max() <= 1
    )


@pytest.mark.parametrize(
    ("effect", "arguments"),
    [
        *((effect, {}) for effect in registry_cases.GENERATORS),
        *((effect, {argument: True}) for effect, argument in EXTRA_OUTPUTS),
        ("sepia", {"frames": 3}),
    ],
)
def test_selected_layer_is_visible_and_paintable(gimp, effect, arguments):
    def run_in_gimp():
        image = create_image(effect, **arguments)
        (layer,) = image.get_selected_drawables()
        assert is_visible_on_canvas(layer)
        layer.edit_fill(g.Gimp.FillType.WHITE)
        return layer.get_name(), g.read_composite(image)

    name, canvas = gimp(run_in_gimp)
    assert (canvas == 255).all()
    assert effect != "planet-maps" or name == "surface"


def test_a_direct_sheet_and_a_kit_select_their_visible_layer(gimp, tmp_path):
    def run_in_gimp():
        sheet = g.run_effect("planet", size=16, frames=3, sheet=True, max_size=16)
        images = sheet, g.run_effect("planet-kit", size=16, file=tmp_path / "kit.html")
        return [is_visible_on_canvas(image.get_selected_drawables()[0]) for image in images]

    assert gimp(run_in_gimp) == [True, True]


def test_a_sheet_of_several_pages_selects_the_visible_one(gimp):
    def run_in_gimp():
        sheet = g.call_procedure("orrery-sheet", image=create_image("planet"), max_size=48)
        return [layer.get_name() for layer in sheet.get_selected_layers()]

    assert gimp(run_in_gimp) == ["Sheet 1"]


@pytest.mark.parametrize("suffix", [".gif", ".webp"])
@pytest.mark.parametrize("frame_count", [1, 3])
@pytest.mark.parametrize(("effect", "argument"), EXTRA_OUTPUTS)
def test_passes_and_parts_are_not_exported_as_frames(gimp, tmp_path, effect, argument, frame_count, suffix):
    with_outputs, without_outputs = tmp_path / f"with{suffix}", tmp_path / f"without{suffix}"

    def run_in_gimp():
        export_animation(create_image(effect, frames=frame_count, **{argument: True}), with_outputs)
        export_animation(create_image(effect, frames=frame_count), without_outputs)

    gimp(run_in_gimp)
    frames, durations = decode_animation(with_outputs)
    expected_frames, expected_durations = decode_animation(without_outputs)
    assert durations == expected_durations
    assert np.array_equal(zero_transparent_pixels(frames), zero_transparent_pixels(expected_frames))


@pytest.mark.parametrize("arguments", [{}, {"passes": True}], ids=["plain", "passes"])
def test_hidden_frames_are_exported(gimp, tmp_path, arguments):
    def run_in_gimp():
        image = g.save_and_reload(create_image("planet", **arguments), tmp_path / "loop.xcf")
        export_animation(image, tmp_path / "loop.webp")
        export_animation(image, tmp_path / "loop.gif")

    gimp(run_in_gimp)
    expected = harness.render("planet", **registry_cases.get_small_arguments("planet"))
    assert np.array_equal(
        zero_transparent_pixels(decode_animation(tmp_path / "loop.webp")[0]),
        zero_transparent_pixels(expected),
    )
    gif_frames, _ = decode_animation(tmp_path / "loop.gif")
    errors = [
        [registry_cases.compute_difference(frame, other).mean() for other in expected] for frame in gif_frames
    ]
    assert np.argmin(errors, axis=1).tolist() == [0, 1, 2]


def test_a_filter_on_frame_groups_changes_their_color_layers(gimp):
    def run_in_gimp():
        image = create_image("planet", passes=True, fps=10.0)
        before = g.read_frames(image)
        g.run_effect("distress", *g.list_layers(image))
        color_layers = [group.get_children()[0] for group in g.list_layers(image)]
        return before, [g.read_pixels(layer) for layer in color_layers]

    before, after = gimp(run_in_gimp)
    expected = harness.render("distress", before[2], frames=3, fps=10)[2]
    assert registry_cases.compute_difference(after[2], expected).max() == 0
