"""Takes screenshots of the planet's and a filter's dialogs in GIMP."""

from pathlib import Path

from docs.pictures._game_art import draw_valley
from tests.gui import desktop as gui


def write_images(output_directory: Path) -> None:
    scene = draw_valley(2)[0]
    with gui.Desktop() as desktop:
        desktop.run_in_gimp(gui.display_planet, {"size": 480, "frames": 64})
        desktop.open_dialog("planet")
        desktop.wait_until_stable(keys=["comma", "period"])
        desktop.take_screenshot(desktop.get_dialog_bounds()).save(
            output_directory / "dialog-planet.webp", quality=85
        )
        desktop.close_dialog()

        desktop.run_in_gimp(gui.display_pixels, scene)
        desktop.open_dialog("day-night")
        desktop.press_keys("alt+l")
        desktop.wait_until_stable()
        desktop.take_screenshot(desktop.get_dialog_bounds()).save(
            output_directory / "dialog-filter.webp", quality=85
        )
        desktop.close_dialog()
