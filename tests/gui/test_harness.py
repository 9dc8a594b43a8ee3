"""The harness must not disturb a plug-in that runs at the same time."""

from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gui import desktop as gui


def test_a_call_deletes_the_images_that_it_created(desktop):
    def create_images():
        g.create_layer(registry_cases.make_test_pixels()).get_image().duplicate()
        g.run_effect("starfield", width=8, height=8, frames=1)
        return len(g.Gimp.get_images())

    assert desktop.run_in_gimp(create_images) == 3
    assert desktop.list_image_ids() == []


def test_a_call_keeps_an_image_that_another_plug_in_created(desktop):
    def create_image_in_script_fu():
        g.call_procedure("plug-in-script-fu-eval", script="(gimp-image-new 8 8 RGB)")

    desktop.run_in_gimp(create_image_in_script_fu)
    assert len(desktop.list_image_ids()) == 1


def test_plug_in_processes_are_listed_until_they_exit(desktop):
    desktop.run_in_gimp(gui.display_pixels, registry_cases.make_test_pixels())
    desktop.open_dialog("sepia")
    assert len(desktop.list_plug_in_processes()) == 1
    desktop.close_dialogs()
    assert desktop.list_plug_in_processes() == []
