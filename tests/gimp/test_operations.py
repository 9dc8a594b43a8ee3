"""The GEGL operations, used as GIMP's non-destructive filters."""

import os

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.session import run_script_fu
from tests.gimp.sheet_helpers import zero_transparent_pixels

# Non-default arguments of every type. XCF stores numbers as 32-bit floats, in which these values are exact.
ARGUMENTS_BY_EFFECT = {
    "sepia": {"amount": 0.75},
    "glitch": {"strength": 0.875, "seed": -7, "paper": "#ff0000", "grid_columns": 20, "crisp": False},
    "distress": {"factor": 0.75, "seed": 3, "time": 0.25, "static": 0.5},
    "paint": {"brush": "six", "passes": 3, "depth_ramp": True},
    "day-night": {"hour": 6.5, "colors": "alien"},
    "rim-light": {"color": "#00ff00", "focus": 0.5, "width": 9},
}
SELECTION = (70, 40, 500, 110)
parametrize_effects = pytest.mark.parametrize("effect", ARGUMENTS_BY_EFFECT)


def make_source(dtype=np.uint8, width=600, height=170):
    """Returns noise with a transparent rectangle. The default size exceeds one render tile of the
    operation."""
    pixels = np.random.default_rng(1).random((height, width, 4))
    pixels[..., 3] = 1
    pixels[30:60, 60:200] = 0
    return pixels.astype(dtype) if dtype == np.float32 else (pixels * np.iinfo(dtype).max).astype(dtype)


def append_filter(layer, effect, **properties):
    """Inside GIMP: appends the operation as a script would, without setting the layer-* properties."""
    drawable_filter = g.Gimp.DrawableFilter.new(layer, f"orrery:{effect}", "")
    for name, value in properties.items():
        if name == "seed":
            value %= 1 << 32
        drawable_filter.get_config().set_property(
            name.replace("_", "-"), g.create_color(value) if name in ("paper", "color") else value
        )
    drawable_filter.update()
    layer.append_filter(drawable_filter)


def apply_selection(image):
    image.select_rectangle(g.Gimp.ChannelOps.REPLACE, *SELECTION)


def assert_visible_pixels_equal(actual, expected, tolerance=0):
    """Asserts equal alpha, and color within tolerance wherever alpha is nonzero."""
    is_visible = expected[..., 3] > 0
    assert np.array_equal(actual[..., 3], expected[..., 3])
    assert np.abs(actual.astype(float) - expected)[is_visible].max() <= tolerance


def paste_within_selection(filtered, source):
    """Returns source with the SELECTION rectangle taken from filtered."""
    x, y, width, height = SELECTION
    expected = source.copy()
    expected[y : y + height, x : x + width] = filtered[y : y + height, x : x + width]
    return expected


def test_every_editable_filter_has_a_case():
    editable = {
        name
        for name, effect in harness.get_registry().items()
        if any(param["name"] == "editable" for param in effect["params"])
    }
    assert editable == set(ARGUMENTS_BY_EFFECT)


@pytest.mark.parametrize(
    ("effect", "dtype"),
    [
        *((effect, np.uint8) for effect in ARGUMENTS_BY_EFFECT),
        ("paint", np.uint16),
        ("distress", np.float32),
        ("day-night", np.float32),
    ],
)
def test_operation_procedure_and_kernel_agree(gimp, effect, dtype):
    def run_in_gimp():
        destructive, editable_layer = g.create_layer(make_source(dtype)), g.create_layer(make_source(dtype))
        g.run_effect(effect, destructive, **ARGUMENTS_BY_EFFECT[effect])
        g.run_effect(effect, editable_layer, editable=True, **ARGUMENTS_BY_EFFECT[effect])
        unmerged = g.read_pixels(editable_layer, dtype)
        editable_layer.merge_filters()
        return g.read_pixels(destructive, dtype), unmerged, g.read_pixels(editable_layer, dtype)

    destructive, unmerged, merged = gimp(run_in_gimp)
    expected = harness.render(effect, make_source(dtype), **ARGUMENTS_BY_EFFECT[effect])[0]
    assert np.array_equal(unmerged, make_source(dtype))
    assert_visible_pixels_equal(destructive, expected)
    assert_visible_pixels_equal(merged, expected)


@parametrize_effects
def test_operation_defaults_equal_the_procedure_defaults(gimp, effect):
    def run_in_gimp():
        layer = g.create_layer(make_source())
        append_filter(layer, effect)
        return g.read_composite(layer.get_image())

    assert_visible_pixels_equal(gimp(run_in_gimp), harness.render(effect, make_source())[0])


@pytest.mark.parametrize(
    ("effect", "by_script"), [*((effect, False) for effect in ARGUMENTS_BY_EFFECT), ("distress", True)]
)
def test_filter_with_a_selection_is_unchanged_by_reopening(gimp, tmp_path, effect, by_script):
    def run_in_gimp():
        layer = g.create_layer(make_source())
        image = layer.get_image()
        apply_selection(image)
        if by_script:
            append_filter(layer, effect, **ARGUMENTS_BY_EFFECT[effect])
        else:
            g.run_effect(effect, layer, editable=True, **ARGUMENTS_BY_EFFECT[effect])
        g.Gimp.Selection.none(image)
        reloaded = g.save_and_reload(image, tmp_path / "live.xcf")
        return (
            g.read_composite(image),
            g.read_composite(reloaded),
            [
                drawable_filter.get_operation_name()
                for drawable_filter in reloaded.get_layers()[0].get_filters()
            ],
        )

    before, after, names = gimp(run_in_gimp)
    expected = paste_within_selection(
        harness.render(effect, make_source(), **ARGUMENTS_BY_EFFECT[effect])[0], make_source()
    )
    assert names == [f"orrery:{effect}"]
    assert_visible_pixels_equal(before, expected)
    assert_visible_pixels_equal(after, expected)


def test_merging_with_a_selection_reads_pixels_outside_it(gimp):
    def run_in_gimp():
        layer = g.create_layer(make_source())
        apply_selection(layer.get_image())
        layer.merge_filter(g.Gimp.DrawableFilter.new(layer, "orrery:paint", ""))
        return g.read_pixels(layer)

    assert_visible_pixels_equal(
        gimp(run_in_gimp), paste_within_selection(harness.render("paint", make_source())[0], make_source())
    )


@pytest.mark.parametrize("offset", [(0, 0), (25, 10)], ids=str)
@pytest.mark.parametrize("mode", ["NORMAL", "PASS_THROUGH"])
@parametrize_effects
def test_a_filter_on_a_group_with_a_selection_is_unchanged_by_reopening(gimp, tmp_path, effect, mode, offset):
    left, top = offset

    def run_in_gimp():
        image = g.create_image(640, 200)
        group = g.Gimp.GroupLayer.new(image, "group")
        image.insert_layer(group, None, 0)
        group.set_mode(getattr(g.Gimp.LayerMode, mode))
        g.create_layer(make_source(), image, parent=group, offset=offset)
        x, y, *size = SELECTION
        image.select_rectangle(g.Gimp.ChannelOps.REPLACE, x + left, y + top, *size)
        g.run_effect(effect, group, editable=True, **ARGUMENTS_BY_EFFECT[effect])
        g.Gimp.Selection.none(image)
        return g.read_composite(image), g.read_composite(g.save_and_reload(image, tmp_path / "group.xcf"))

    before, after = gimp(run_in_gimp)
    source = zero_transparent_pixels(make_source())
    expected = paste_within_selection(
        harness.render(effect, source, **ARGUMENTS_BY_EFFECT[effect])[0], source
    )
    assert_visible_pixels_equal(before, after)
    assert_visible_pixels_equal(before[top : top + 170, left : left + 600], expected, 1)


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_LINEAR"])
def test_operation_matches_the_procedure_with_a_color_profile(gimp, precision):
    def run_in_gimp():
        profile = g.Gimp.ColorProfile.new_rgb_adobe()
        destructive, editable_layer = (g.create_layer(make_source(), precision=precision) for _ in range(2))
        for layer in destructive, editable_layer:
            layer.get_image().set_color_profile(
                profile if "NON" in precision else profile.new_linear_from_color_profile()
            )
        g.run_effect("glitch", destructive, strength=0.9)
        g.run_effect("glitch", editable_layer, strength=0.9, editable=True)
        editable_layer.merge_filters()
        return g.read_pixels(destructive), g.read_pixels(editable_layer)

    assert_visible_pixels_equal(*gimp(run_in_gimp), 1)


@pytest.mark.parametrize("effect", ["glitch", "paint"])
def test_painting_under_a_filter_invalidates_all_dependent_pixels(gimp, effect):
    def run_in_gimp():
        layer = g.create_layer(make_source())
        image = layer.get_image()
        append_filter(layer, effect, **ARGUMENTS_BY_EFFECT[effect])
        g.read_composite(image)
        image.select_rectangle(g.Gimp.ChannelOps.REPLACE, 236, 108, 20, 20)
        layer.edit_fill(g.Gimp.FillType.WHITE)
        return g.read_pixels(layer), g.read_composite(image)

    painted, actual = gimp(run_in_gimp)
    assert_visible_pixels_equal(actual, harness.render(effect, painted, **ARGUMENTS_BY_EFFECT[effect])[0])


def test_second_filter_on_an_offset_layer_uses_the_full_layer_bounds(gimp):
    def run_in_gimp():
        image = g.create_image(640, 200)
        layer = g.create_layer(make_source(), image, offset=(25, 10))
        append_filter(layer, "sepia")
        x, y, *size = SELECTION
        image.select_rectangle(g.Gimp.ChannelOps.REPLACE, x + 25, y + 10, *size)
        append_filter(layer, "distress")
        g.Gimp.Selection.none(image)
        return g.read_composite(image)[10:180, 25:625]

    sepia = harness.render("sepia", make_source())[0]
    assert_visible_pixels_equal(
        gimp(run_in_gimp), paste_within_selection(harness.render("distress", sepia)[0], sepia), 1
    )


def test_filter_bounds_follow_the_layer_when_the_image_is_scaled(gimp):
    def run_in_gimp():
        layer = g.create_layer(make_source())
        g.run_effect("distress", layer, editable=True)
        layer.get_image().scale(300, 85)
        return g.read_pixels(layer), g.read_composite(layer.get_image())

    scaled, actual = gimp(run_in_gimp)
    assert_visible_pixels_equal(actual, harness.render("distress", scaled)[0], 1)


@pytest.mark.parametrize(
    ("precision", "base"), [("U8_LINEAR", "RGB"), ("HALF_LINEAR", "RGB"), ("U8_NON_LINEAR", "GRAY")]
)
def test_other_pixel_formats_match_the_procedure(gimp, precision, base):
    def run_in_gimp():
        destructive, editable_layer = (
            g.create_layer(make_source(), precision=precision, base=base, alpha=False) for _ in range(2)
        )
        g.run_effect("distress", destructive)
        append_filter(editable_layer, "distress")
        editable_layer.merge_filters()
        return g.read_pixels(destructive), g.read_pixels(editable_layer)

    assert_visible_pixels_equal(*gimp(run_in_gimp))


def test_gradients_are_baked_into_the_saved_filter(gimp, tmp_path):
    def run_in_gimp():
        arguments = {
            "colors": "gradients",
            "hour": 9.0,
            "sun_gradient": g.Gimp.Gradient.get_by_name("Incandescent"),
        }
        destructive, editable_layer = g.create_layer(make_source()), g.create_layer(make_source())
        g.run_effect("day-night", destructive, **arguments)
        g.run_effect("day-night", editable_layer, editable=True, **arguments)
        return g.read_pixels(destructive), g.read_composite(
            g.save_and_reload(editable_layer.get_image(), tmp_path / "day.xcf")
        )

    destructive, actual = gimp(run_in_gimp)
    assert_visible_pixels_equal(actual, destructive)
    assert not np.array_equal(destructive, harness.render("day-night", make_source(), hour=9)[0])


def test_invalid_color_list_logs_an_error_and_passes_the_input_through(gimp, gimp_session):
    def run_in_gimp():
        layer = g.create_layer(make_source())
        append_filter(layer, "day-night", colors="gradients", sun_gradient="#ff0000 blue")
        return g.read_composite(layer.get_image())

    assert_visible_pixels_equal(gimp(run_in_gimp), make_source())
    assert "#rrggbb" in gimp_session.log_output


def test_properties_exclude_animation_and_image_parameters(gimp):
    names = gimp(lambda: [spec.name for spec in g.Gegl.Operation.list_properties("orrery:day-night")])
    layer = ["layer-x", "layer-y", "layer-width", "layer-height"]
    assert names == [*layer, "hour", "colors", "night-fade", "ambient-gradient", "sun-gradient"]


def test_layer_bounds_can_be_set_for_a_cropped_input_in_a_gegl_graph(gimp):
    x, y, width, height = SELECTION

    def run_in_gimp():
        graph = g.Gegl.Node()
        source, crop, vignette = map(
            graph.create_child, ("gegl:buffer-source", "gegl:crop", "orrery:distress")
        )
        source.set_property("buffer", g.create_layer(make_source()).get_buffer())
        for name, value in zip(("x", "y", "width", "height"), SELECTION, strict=True):
            crop.set_property(name, value)
        for name, value in {"wobble": 0, "layer-width": 600, "layer-height": 170}.items():
            vignette.set_property(name, value)
        source.link(crop)
        crop.link(vignette)
        result = g.create_layer(make_source())
        buffer = result.get_buffer()
        vignette.blit_buffer(buffer, g.Gegl.Rectangle.new(x, y, width, height), 0, g.Gegl.AbyssPolicy.NONE)
        buffer.flush()
        return g.read_pixels(result)

    assert_visible_pixels_equal(
        gimp(run_in_gimp),
        paste_within_selection(harness.render("distress", make_source(), wobble=0)[0], make_source()),
    )


def test_missing_gegl_module_is_named_by_editable_calls():
    script = """(let* ((image (car (gimp-image-new 8 8 RGB)))
                       (layer (car (gimp-layer-new image "a" 8 8 RGB-IMAGE 100 LAYER-MODE-NORMAL))))
                  (gimp-image-insert-layer image layer 0 0)
                  (orrery-distress #:image image #:drawables (vector layer))
                  (gimp-message "baked")
                  (orrery-distress #:image image #:drawables (vector layer) #:editable TRUE))"""
    process = run_script_fu(script, {"GEGL_PATH": os.environ["GEGL_PATH"].split(os.pathsep)[0]})
    assert process.returncode == 70
    assert "baked" in process.stderr and "GEGL module" in process.stderr
