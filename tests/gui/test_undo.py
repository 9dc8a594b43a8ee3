"""Behavior that needs GIMP's user interface: undo steps, and a layer deleted while a dialog is open."""

import numpy as np
import pytest

from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp import test_resource_limits
from tests.gui import desktop as gui


def display_two_layers():
    first = g.create_layer(registry_cases.make_test_pixels(), offset=(-80, 0))
    g.create_layer(registry_cases.make_test_pixels(seed=1), first.get_image(), offset=(80, 0))
    return gui.display_image(first.get_image())


@pytest.mark.parametrize(("layer_count", "editable"), [(1, False), (2, False), (1, True)])
def test_a_filter_is_one_undo_step(desktop, layer_count, editable):
    image_id = desktop.run_in_gimp(display_two_layers)

    def read_composite():
        return desktop.run_in_gimp(lambda: g.read_composite(g.Gimp.Image.get_by_id(image_id)))

    def apply_filter():
        g.run_effect("sepia", *g.Gimp.Image.get_by_id(image_id).get_layers()[:layer_count], editable=editable)

    before = read_composite()
    desktop.run_in_gimp(apply_filter)
    after = read_composite()
    assert not np.array_equal(before, after)
    for key, expected in [("ctrl+z", before), ("ctrl+y", after)]:
        desktop.press_in_main_window(key)
        gui.wait_until(
            lambda expected=expected: np.array_equal(read_composite(), expected), f"the result of {key}"
        )


def test_undo_works_after_a_running_filter_is_killed(desktop):
    image_id = desktop.run_in_gimp(display_two_layers)

    def read_composite():
        return desktop.run_in_gimp(lambda: g.read_composite(g.Gimp.Image.get_by_id(image_id)))

    def add_hidden_layers():
        for _ in range(4):
            test_resource_limits.create_blank_layer(8192, 8192, g.Gimp.Image.get_by_id(image_id)).set_visible(
                False
            )

    def apply_filter(*indices):
        layers = g.list_layers(g.Gimp.Image.get_by_id(image_id))
        g.run_effect("sepia", *(layers[index] for index in indices))

    def run_and_kill():
        test_resource_limits.run_and_kill_plug_in(
            lambda: g.run_effect("sepia", *g.list_layers(g.Gimp.Image.get_by_id(image_id)))
        )

    desktop.run_in_gimp(add_hidden_layers)
    before = read_composite()
    desktop.run_in_gimp(apply_filter, 1)
    after = read_composite()
    desktop.gimp(run_and_kill)  # not collected: GIMP's crash report is expected here
    assert np.array_equal(read_composite(), after) and not np.array_equal(before, after)
    for key, expected in [("ctrl+z", before), ("ctrl+y", after)]:
        desktop.press_in_main_window(key)
        gui.wait_until(
            lambda expected=expected: np.array_equal(read_composite(), expected), f"the result of {key}"
        )


def test_a_layer_deleted_while_the_dialog_is_open_is_an_error(desktop):
    image_id = desktop.run_in_gimp(display_two_layers)
    desktop.open_dialog("sepia")

    def delete_layer():
        image = g.Gimp.Image.get_by_id(image_id)
        image.remove_layer(image.get_selected_layers()[0])

    desktop.run_in_gimp(delete_layer)
    desktop.close_dialog("alt+o")
    gui.wait_until(
        lambda: desktop.run_in_gimp(lambda: None) or "has been deleted" in desktop.collected_output,
        "the error message",
    )
    desktop.collected_output = ""
