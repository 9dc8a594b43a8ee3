"""Writes GIF and WebP files with GIMP or byte by byte, and decodes them with Pillow as the reference."""

import struct

import numpy as np
from PIL import GifImagePlugin, Image, ImageSequence

from tests.gimp import gimp_helpers as g

PALETTE = [0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 255, 0]
LOOP_EXTENSION = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"


def export_animation(image, path):
    """Inside GIMP: runs GIMP's own exporter for the suffix of path."""
    options = {
        ".gif": {"as_animation": True},
        ".webp": {"animation": True, "lossless": True, "minimize_size": False},
    }
    g.call_procedure(f"file-{path.suffix[1:]}-export", image=image, file=path, **options[path.suffix])


def decode_animation(path):
    """Returns the RGBA frames and their durations in ms."""
    frames, durations = [], []
    with Image.open(path) as animation:
        for frame in ImageSequence.Iterator(animation):
            frames.append(np.asarray(frame.convert("RGBA")))
            durations.append(frame.info.get("duration"))
    return np.stack(frames), durations


def encode_gif(size, frames, is_looping=False):
    """Encodes (x, y, indices, disposal method) frames with a delay of 70 ms. Index 0 is transparent."""
    data = b"GIF89a" + struct.pack("<HHBBB", *size, 0xF1, 0, 0) + bytes(PALETTE) + LOOP_EXTENSION * is_looping
    for x, y, indices, disposal in frames:
        frame = Image.frombytes("P", indices.shape[::-1], indices.tobytes())
        frame.putpalette(PALETTE)
        data += b"".join(
            GifImagePlugin.getdata(frame, (x, y), duration=70, disposal=disposal, transparency=0)
        )
    return data + b";"


def load_image(path):
    """Inside GIMP: opens path with the loader that GIMP chooses."""
    return g.Gimp.file_load(g.Gimp.RunMode.NONINTERACTIVE, g.Gio.File.new_for_path(str(path)))
