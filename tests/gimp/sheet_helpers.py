"""Creates frames to pack into a sprite sheet, and extracts them from the exported files."""

import json
import re
from urllib.parse import unquote

import numpy as np

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g


def make_random_frames(count, width=13, height=9, dtype=np.uint8):
    """Returns count distinct RGBA frames with transparent, half-transparent and opaque pixels."""
    max_value = np.iinfo(dtype).max
    rng = np.random.default_rng(count)
    frames = rng.integers(0, max_value + 1, (count, height, width, 4), dtype)
    frames[..., 3] = rng.choice([0, max_value // 2, max_value, max_value], frames.shape[:3])
    return frames


def create_animation(frames, names=None, **image_options):
    """Inside GIMP: returns an image with one layer for each frame."""
    image = None
    for i, frame in enumerate(frames):
        name = names[i] if names else f"frame {i}"
        image = g.create_layer(frame, image, name=name, **({} if image else image_options)).get_image()
    return image


def export_sheet(file, page_count=2, size=9, **arguments):
    """Inside GIMP: exports one frame on each page. An error must leak no image, unless the plug-in was
    killed."""
    image = create_animation(make_random_frames(page_count, size, size))
    images = g.Gimp.get_images()
    try:
        g.call_procedure("orrery-sheet", image=image, file=file, max_size=16, **arguments)
    except harness.EffectError as error:
        assert g.Gimp.get_images() == images or "no return values" in str(error)
        raise


def read_directory(directory):
    """Returns each entry's bytes by name, or False for an entry that is not a regular file."""
    return {path.name: path.is_file() and path.read_bytes() for path in directory.iterdir()}


def zero_transparent_pixels(frames):
    """Sets pixels with alpha 0 to transparent black, so that comparisons ignore their color."""
    return np.where(np.asarray(frames)[..., 3:] > 0, frames, 0)


def list_page_paths(first_path):
    """Returns first_path and the existing paths of the following pages: NAME-2, NAME-3 and so on."""
    paths = [first_path]
    while (next_path := first_path.with_stem(f"{first_path.stem}-{len(paths) + 1}")).exists():
        paths.append(next_path)
    return paths


def _read_json_cells(path):
    """Yields each frame's image file name, rectangle and duration in ms from Aseprite or PixiJS metadata."""
    for page in list_page_paths(path):
        sheet = json.loads(page.read_text())
        # An Aseprite sheet names a file, and a PixiJS sheet a URL.
        image = sheet["meta"]["image"] if "frameTags" in sheet["meta"] else unquote(sheet["meta"]["image"])
        for entry in sheet["frames"].values():
            yield image, [entry["frame"][key] for key in "xywh"], entry["duration"]


def read_godot_animation(path):
    """Returns the only animation of a Godot SpriteFrames resource, as a dict."""
    text = path.read_text().partition("animations = ")[2]
    (result,) = json.loads(re.sub(r'SubResource\((".*")\)|&', r"\1", text))
    return result


def _read_godot_cells(path):
    """Yields each frame's image file name, rectangle and duration in ms from a SpriteFrames resource."""
    text = path.read_text()
    images = {key: json.loads(name) for name, key in re.findall(r'path=(".*") id="(\w+)"\]', text)}
    atlases = re.findall(r'id="(\w+)"\]\natlas = ExtResource\("(\w+)"\)\nregion = Rect2\((.*)\)', text)
    regions = {key: (images[page], json.loads(f"[{region}]")) for key, page, region in atlases}
    animation = read_godot_animation(path)
    for frame in animation["frames"]:
        yield *regions[frame["texture"]], frame["duration"] * 1000 / animation["speed"]


def read_sheet_frames(metadata_path):
    """Returns the frames that the metadata file describes, and their durations in ms."""
    cells = list((_read_godot_cells if metadata_path.suffix == ".tres" else _read_json_cells)(metadata_path))
    images = {name: harness.load_image(metadata_path.with_name(name)) for name, _, _ in cells}
    frames = [images[name][y : y + h, x : x + w] for name, (x, y, w, h), _ in cells]
    return np.stack(frames), [round(duration) for _, _, duration in cells]
