"""Runs GIMP's user interface on a private 1366 × 768 Xvfb display, with input from xdotool."""

import contextlib
import os
import shutil
import string
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.session import Session

SCREEN_WIDTH, SCREEN_HEIGHT = 1366, 768
TIMEOUT_SECONDS = 60
MENU_DELAY_MS = 40
GUI_COMMAND = ("gimp", "--new-instance", "--no-splash", "--no-fonts", "--console-messages", "--quit")


def wait_until(predicate, description):
    """Polls predicate, and returns its first true result."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := predicate()):
        assert time.monotonic() < deadline, f"timed out after {TIMEOUT_SECONDS} s waiting for {description}"
        time.sleep(0.03)
    return result


def get_shortcut_key(effect):
    """Returns the letter that, with Ctrl+Alt+Shift, opens the effect's dialog in the test profile."""
    return string.ascii_lowercase[list(harness.get_registry()).index(effect)]


class Desktop:
    """An X server, a window manager and GIMP.

    `desktop.gimp` is the Session. An image that a call creates is deleted afterwards unless it has a display.
    """

    def __init__(self, env=None, gimprc=""):
        self.profile = tempfile.TemporaryDirectory()
        self._create_profile(Path(self.profile.name), gimprc)
        self.processes = []
        self.env = os.environ | {"GIMP3_DIRECTORY": self.profile.name} | (env or {})
        self.env |= {"XDG_DATA_HOME": self.profile.name, "XDG_CONFIG_HOME": self.profile.name}
        self.opened_page_link = self._install_fake_browser(Path(self.profile.name))
        self.gimp = None
        self.collected_output = ""
        self.bounds_cache = {}

    @staticmethod
    def _create_profile(directory, gimprc):
        """Copies the test profile to directory, appends gimprc, and adds a shortcut for each effect."""
        shutil.copytree(os.environ["GIMP3_DIRECTORY"], directory, symlinks=True, dirs_exist_ok=True)
        # GIMP shows its welcome dialog if config-version is older than its own version.
        version = subprocess.check_output(["pkg-config", "--modversion", "gimp-3.0"], text=True).strip()
        with (directory / "gimprc").open("a") as file:
            file.write(f'(config-version "{version}")\n{gimprc}')
        actions = [
            f'(action "orrery-{name}" "<Primary><Alt><Shift>{get_shortcut_key(name)}")'
            for name in harness.get_registry()
        ]
        (directory / "shortcutsrc").write_text("\n".join(["(file-version 1)", *actions]))

    @staticmethod
    def _install_fake_browser(directory):
        """Registers a default browser that only creates a symlink to the page. Returns the symlink's path."""
        (directory / "applications").mkdir()
        entry = ["[Desktop Entry]", "Type=Application", "Name=Browser", f"Exec=ln -sf %f {directory}/browsed"]
        (directory / "applications/browser.desktop").write_text("\n".join(entry))
        (directory / "mimeapps.list").write_text("[Default Applications]\ntext/html=browser.desktop\n")
        return directory / "browsed"

    def _start_process(self, *command, **options):
        self.processes.append(subprocess.Popen(command, env=self.env, stderr=subprocess.DEVNULL, **options))
        return self.processes[-1]

    def __enter__(self):
        try:
            screen = f"{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24"
            # -r disables auto-repeat, which would repeat a key whose release xdotool sends late.
            server = self._start_process(
                "Xvfb", "-displayfd", "1", "-noreset", "-r", "-screen", "0", screen, stdout=subprocess.PIPE
            )
            self.env["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
            self._start_process("openbox", stdout=subprocess.DEVNULL)
            wait_until(lambda: self.run_xdotool("get_num_desktops"), "the window manager")
            self.gimp = Session(self.env, program=GUI_COMMAND)
            self.gimp(lambda: None)
            self.main_window = wait_until(self.get_active_window, "GIMP's main window")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.gimp:
            self.gimp.close(timeout_seconds=0)
        for process in reversed(self.processes):
            process.terminate()
            process.communicate()
        self.profile.cleanup()

    def run_in_gimp(self, function, /, *arguments):
        """Runs function inside GIMP, and appends GIMP's output to self.collected_output."""
        try:
            return self.gimp(function, *arguments)
        finally:
            self.collected_output += self.gimp.log_output

    def list_plug_in_processes(self):
        """The IDs of the Orrery processes that this GIMP has started and not yet reaped."""
        if self.gimp.process is None:
            return []
        process_ids = []
        for path in Path(f"/proc/{self.gimp.process.pid}/task").glob("*/children"):
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                process_ids += path.read_text().split()
        return [process_id for process_id in process_ids if _read_process_status(process_id)[0] == "orrery"]

    def wait_until_plug_ins_exit(self):
        wait_until(lambda: not self.list_plug_in_processes(), "the plug-in to exit")

    def wait_until_gimp_is_idle(self):
        """GIMP updates its actions in idle callbacks, and ignores a shortcut of an outdated action."""

        def is_sleeping():
            time.sleep(0.005)
            return _read_process_status(self.gimp.process.pid)[1] == "S"

        wait_until(lambda: all(is_sleeping() for _ in range(3)), "GIMP's main loop to be idle")

    def run_xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, capture_output=True, text=True, timeout=TIMEOUT_SECONDS
        ).stdout.strip()

    def press_keys(self, *keys):
        """Sends keys, named as in xdotool, to the focused window."""
        self.run_xdotool("key", *keys)

    def type_text(self, text):
        self.run_xdotool("type", "--", text)

    def get_active_window(self):
        return self.run_xdotool("getactivewindow")

    def list_plug_in_windows(self):
        """Returns the X window IDs of the plug-in's visible windows."""
        return self.run_xdotool("search", "--onlyvisible", "--classname", "^orrery$").split()

    def wait_for_dialog(self, other_than=None):
        """Waits until a plug-in window, except other_than, has the keyboard focus. Returns its ID."""

        def get_focused_dialog():
            window = self.get_active_window()
            return window != other_than and window in self.list_plug_in_windows() and window

        return wait_until(get_focused_dialog, "a dialog")

    def close_dialogs(self):
        def are_closed():
            windows = self.list_plug_in_windows()
            if windows:
                self.run_xdotool("windowactivate", windows[-1], "key", "Escape")
            # A plug-in may be about to show its dialog, or still be saving its last-used values.
            return not windows and not self.list_plug_in_processes()

        wait_until(are_closed, "the dialogs to close and the plug-in to exit")

    def open_dialog(self, effect):
        """Opens the effect's dialog by its keyboard shortcut, and returns the window ID."""
        self.press_in_main_window(f"ctrl+alt+shift+{get_shortcut_key(effect)}")
        return self.wait_for_dialog()

    def choose_from_filters_menu(self, *keys):
        """Opens the Filters menu, activates the item that keys select, and returns the dialog's window ID."""
        self.press_in_main_window("--delay", MENU_DELAY_MS, "alt+r", *keys, "Return")
        return self.wait_for_dialog()

    def press_in_main_window(self, *keys):
        self.bounds_cache.clear()
        self.run_xdotool("windowactivate", "--sync", self.main_window, "mousemove", 0, 0)
        self.wait_until_gimp_is_idle()
        self.press_keys(*keys)

    def close_dialog(self, key="Escape"):
        """Presses key, and waits until the plug-in process has exited."""
        process = Path("/proc", self.run_xdotool("getwindowpid", self.wait_for_dialog()))
        self.press_keys(key)
        wait_until(lambda: not process.exists(), "the plug-in to exit")

    def get_dialog_bounds(self):
        """Returns the dialog's (left, top, right, bottom) on the screen, without the window frame."""
        window = self.wait_for_dialog()
        # Measuring moves the pointer, so it is repeated only if the window has moved or been resized.
        geometry = self.run_xdotool("getwindowgeometry", window)
        if geometry not in self.bounds_cache:
            # xdotool's own position includes the window frame twice.
            output = self.run_xdotool(
                "getwindowgeometry",
                "--shell",
                window,
                "mousemove",
                "--window",
                window,
                0,
                0,
                "getmouselocation",
                "--shell",
            )
            fields = {name: int(value) for name, value in (line.split("=") for line in output.split())}
            left, top = fields["X"], fields["Y"]
            self.bounds_cache[geometry] = left, top, left + fields["WIDTH"], top + fields["HEIGHT"]
        return self.bounds_cache[geometry]

    def take_screenshot(self, bounds=None):
        return ImageGrab.grab(bounds, xdisplay=self.env["DISPLAY"])

    def read_screen_pixels(self):
        return np.asarray(self.take_screenshot().convert("RGB"))

    def find_pixels(self, pixels, tolerance=0, min_x=0):
        """Returns the screen position of the top left corner of pixels within the dialog, or None.

        The search starts at the screen column min_x.
        """
        left, top, right, bottom = self.get_dialog_bounds()
        left = max(left, min_x)
        position = _find_subimage(pixels, self.read_screen_pixels()[top:bottom, left:right], tolerance)
        return position and (left + position[0], top + position[1])

    def wait_for_pixels(self, pixels, tolerance=0, keys=(), min_x=0):
        """Waits until find_pixels() succeeds and returns its result. Presses keys before each attempt."""

        def press_and_find():
            if keys:
                self.press_keys(*keys)
            return self.find_pixels(pixels, tolerance, min_x)

        return wait_until(press_and_find, "the dialog to show the expected pixels")

    def wait_until_stable(self, keys=()):
        """Waits until the dialog is unchanged for one second. Presses keys before each attempt."""

        def is_unchanged():
            before = self.take_screenshot(self.get_dialog_bounds())
            if keys:
                self.press_keys(*keys)
            time.sleep(1)
            return before == self.take_screenshot(self.get_dialog_bounds())

        wait_until(is_unchanged, "the dialog to stop changing")

    def move_pointer(self, x, y):
        """x and y are relative to the dialog's top left corner."""
        self.run_xdotool("mousemove", "--window", self.wait_for_dialog(), x, y)

    def click(self, x, y):
        self.move_pointer(x, y)
        self.run_xdotool("click", 1)

    def list_image_ids(self):
        return self.run_in_gimp(lambda: sorted(image.get_id() for image in g.Gimp.get_images()))

    def accept_dialog(self):
        """Presses OK, and returns the ID of the image that the plug-in creates."""
        before = self.list_image_ids()
        self.close_dialog("alt+o")
        return self.wait_for_new_image(before)

    def wait_for_new_image(self, existing_ids):
        """Returns the ID of the image, not in existing_ids, that a running or starting plug-in creates."""
        wait_until(lambda: set(self.list_image_ids()) - set(existing_ids), "a new image")
        # Until then the image may be incomplete, have no display, or be a temporary copy.
        self.wait_until_plug_ins_exit()
        (image_id,) = set(self.list_image_ids()) - set(existing_ids)
        return image_id

    def read_frames(self, image_id):
        return self.run_in_gimp(lambda: g.read_frames(g.Gimp.Image.get_by_id(image_id)))

    def delete_last_used_values(self):
        for path in Path(self.profile.name).glob("plug-in-settings/*"):
            path.unlink()

    def close_images(self):
        def delete_images():
            for image in g.Gimp.get_images():
                image.delete()  # succeeds only for an image without a display
            display_id = 0
            while g.Gimp.get_images() and (display_id := display_id + 1) < 1000:
                if g.Gimp.Display.id_is_valid(display_id):
                    g.Gimp.Display.get_by_id(display_id).delete()

        self.run_in_gimp(delete_images)


def display_image(image):
    """Inside GIMP: opens a display for image, so that it outlives the call. Returns the image's ID."""
    g.Gimp.Display.new(image)
    g.Gimp.displays_flush()
    return image.get_id()


def display_pixels(pixels):
    """Inside GIMP: displays a new image of pixels, and returns its ID."""
    return display_image(g.create_layer(pixels).get_image())


def display_planet(arguments):
    """Inside GIMP: displays the result of orrery-planet, and returns its image ID."""
    return display_image(g.run_effect("planet", **arguments))


def _read_process_status(process_id):
    """The process's name and its main thread's state letter, or empty strings if it has been reaped."""
    try:
        name, _, fields = Path(f"/proc/{process_id}/stat").read_text().partition("(")[2].rpartition(") ")
    except (FileNotFoundError, ProcessLookupError):
        return "", ""
    return name, fields[:1]


def _find_subimage(pixels, screen, tolerance):
    """Returns the (x, y) at which screen contains pixels, or None. Alpha is ignored.

    40 random probe pixels eliminate most positions before the full comparison.
    """
    pixels, screen = pixels[..., :3].astype(np.int16), screen.astype(np.int16)
    height, width = pixels.shape[:2]
    ys, xs = np.indices((screen.shape[0] - height + 1, screen.shape[1] - width + 1)).reshape(2, -1)
    for y, x in np.random.default_rng(0).integers(0, (height, width), (40, 2)):
        is_match = np.abs(screen[ys + y, xs + x] - pixels[y, x]).max(1) <= tolerance
        ys, xs = ys[is_match], xs[is_match]
    for y, x in zip(ys, xs, strict=True):
        if np.abs(screen[y : y + height, x : x + width] - pixels).max() <= tolerance:
            return int(x), int(y)
    return None
