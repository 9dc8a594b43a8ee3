"""Filters on text, vector and link layers never rasterize them."""

import numpy as np
import pytest
from PIL import Image

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases


@pytest.fixture(params=["text", "vector", "link"])
def layer_kind(request, gimp):
    if request.param != "text" and not gimp(lambda: hasattr(g.Gimp, "Rasterizable")):
        pytest.skip("vector and link layers need GIMP 3.2")
    return request.param


def create_layer(layer_kind, directory):
    """Inside GIMP: returns a text, vector or link layer in a new image."""
    image = g.create_image(64, 48)
    g.Gimp.context_set_foreground(g.create_color("#2060ff"))
    if layer_kind == "text":
        layer = g.Gimp.TextLayer.new(image, "Hi", g.Gimp.context_get_font(), 30, g.Gimp.Unit.pixel())
    elif layer_kind == "vector":
        path = g.Gimp.Path.new(image, "ellipse")
        path.bezier_stroke_new_ellipse(32, 24, 20, 15, 0)
        image.insert_path(path, None, 0)
        layer = g.Gimp.VectorLayer.new(image, path)
    else:
        Image.fromarray(registry_cases.make_test_pixels(64, 48)).save(directory / "linked.png")
        layer = g.Gimp.LinkLayer.new(image, g.Gio.File.new_for_path(str(directory / "linked.png")))
    image.insert_layer(layer, None, 0)
    layer.set_name("generated")
    g.Gimp.context_set_default_colors()
    return layer


def is_rasterized(layer):
    return layer.is_rasterized() if hasattr(g.Gimp, "Rasterizable") else not layer.is_text_layer()


def test_every_filter_rejects_a_destructive_edit(gimp, tmp_path, layer_kind):
    def run_in_gimp():
        layer, messages = create_layer(layer_kind, tmp_path), []
        other = g.create_layer(registry_cases.make_test_pixels(64, 48), layer.get_image())
        for effect in registry_cases.FILTERS:
            arguments = registry_cases.get_small_arguments(effect)
            layers = {name: g.create_layer(value) for name, value in arguments.items() if np.ndim(value)}
            messages.append(
                registry_cases.capture_error(
                    lambda effect=effect, arguments=arguments | layers: g.run_effect(
                        effect, layer, **arguments
                    )
                )
            )
        messages.append(registry_cases.capture_error(lambda: g.run_effect("sepia", other, layer)))
        assert not is_rasterized(layer)
        return messages

    for message in gimp(run_in_gimp):
        assert "“generated”" in message and "rasterize" in message and "editable" in message


def test_an_editable_filter_keeps_the_layer_type(gimp, tmp_path, layer_kind):
    def run_in_gimp():
        layer = create_layer(layer_kind, tmp_path)
        before = g.read_composite(layer.get_image())
        g.run_effect("sepia", layer, editable=True)
        assert not is_rasterized(layer)
        return before, g.read_composite(layer.get_image())

    before, after = gimp(run_in_gimp)
    assert before[..., 3].any()
    assert registry_cases.compute_difference(after, harness.render("sepia", before)[0]).max() <= 1


def test_a_rasterized_layer_is_accepted(gimp, tmp_path, layer_kind):
    def run_in_gimp():
        layer = create_layer(layer_kind, tmp_path)
        if hasattr(g.Gimp, "Rasterizable"):
            layer.rasterize()
        else:
            layer.invert(False)
        before = g.read_pixels(layer)
        g.run_effect("sepia", layer)
        return before, g.read_pixels(layer)

    before, after = gimp(run_in_gimp)
    assert registry_cases.compute_difference(after, harness.render("sepia", before)[0]).max() == 0
