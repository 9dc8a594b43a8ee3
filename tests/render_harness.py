"""Runs the kernels without GIMP, through orrery-render, for tests, benchmarks and the manual's images."""

import functools
import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

SOURCE_ROOT = Path(__file__).resolve().parent.parent
XPLANET_IMAGES = Path("/usr/share/xplanet/images")
EFFECT_ERROR_STATUS = 3  # an exit status that no sanitizer uses
DTYPES = [np.dtype(np.uint8), np.dtype(np.uint16), np.dtype(np.float32)]


class EffectError(Exception):
    """The effect reported an error, as opposed to crashing."""


@dataclass
class Result:
    """The outputs of one run, the instruction set that it used, and its timings."""

    outputs: dict  # by name, each indexed [frame, y, x, channel]
    isa: str
    prepare_ms: float
    render_ms: float


@functools.cache
def get_registry():
    """Returns each effect's descriptor by name, as orrery-describe prints it."""
    return {effect["name"]: effect for effect in json.loads(subprocess.check_output(["orrery-describe"]))}


def as_rgba(pixels):
    """Converts a gray, RGB or RGBA array of any of DTYPES to RGBA."""
    pixels = np.atleast_3d(pixels)
    if pixels.shape[2] == 1:
        pixels = pixels.repeat(3, axis=2)
    if pixels.shape[2] == 3:
        opaque = 1 if pixels.dtype.kind == "f" else np.iinfo(pixels.dtype).max
        pixels = np.dstack([pixels, np.full(pixels.shape[:2], opaque, pixels.dtype)])
    return pixels


def _format_argument(value, path):
    """Returns value in orrery-render's syntax. An array is written to path, as WIDTH:HEIGHT:DEPTH:PATH."""
    if not isinstance(value, np.ndarray):
        return str(value)
    pixels = as_rgba(value)
    pixels.tofile(path)
    return f"{pixels.shape[1]}:{pixels.shape[0]}:{DTYPES.index(pixels.dtype)}:{path}"


def _run_program(effect, source, arguments, options, isa=None, program="orrery-render"):
    """Returns the stdout of program. Raises EffectError for an effect's error, and asserts on any other
    failure."""
    with tempfile.TemporaryDirectory() as temp_directory:
        command = [program, effect, *options]
        if source is not None:
            command.append("--source=" + _format_argument(source, f"{temp_directory}/source"))
        for name, value in arguments.items():
            command.append(name.replace("_", "-") + "=" + _format_argument(value, f"{temp_directory}/{name}"))
        process = subprocess.run(
            command, capture_output=True, env=os.environ | ({"ORRERY_ISA": isa} if isa else {})
        )
    if process.returncode == EFFECT_ERROR_STATUS:
        raise EffectError(process.stderr.decode().strip())
    assert process.returncode == 0 and not process.stderr, (
        f"{command}: {process.returncode} {process.stderr.decode()}"
    )
    return process.stdout


def get_sensitive_params(effect, source=None, **arguments):
    """Returns the names of the parameters that are active, and so sensitive in the dialog, with arguments."""
    return _run_program(effect, source, arguments, ["--list-active"]).decode().split()


def resolve_arguments(effect, **arguments):
    """Returns the text of every argument by name, with each auto value resolved."""
    lines = _run_program(effect, None, arguments, ["--resolve"]).decode().splitlines()
    return dict(line.split("=", 1) for line in lines)


def describe_ramps(effect, **arguments):
    """Returns the complete ramps with which effect draws arguments, as text for the "ramps" argument."""
    return _run_program(effect, None, arguments, ["--describe-ramps"]).decode().strip()


def get_variant_catalog():
    """Returns the description of each shipped variant, as orrery-describe prints it."""
    return next(param["catalog"] for param in get_registry()["planet"]["params"] if "catalog" in param)


def list_variants(*types):
    """Returns the planet arguments, type and variant, of each shipped variant of types, or of every type."""
    return [
        {"type": entry["type"], "variant": entry["name"]}
        for entry in get_variant_catalog()
        if not types or entry["type"] in types
    ]


def run_effect(
    effect,
    source=None,
    *,
    isa=None,
    threads=0,
    tile=(0, 0),
    repeat=1,
    flags=(),
    program="orrery-render",
    **arguments,
):
    """Renders effect and returns a Result. arguments are the procedure's, with _ for -; images are arrays.

    isa caps the instruction set. threads and tile (width, height) override the scheduler's defaults if
    nonzero.
    """
    options = [
        f"--threads={threads}",
        f"--repeat={repeat}",
        f"--tile-width={tile[0]}",
        f"--tile-height={tile[1]}",
    ]
    header, _, pixels = _run_program(effect, source, arguments, [*options, *flags], isa, program).partition(
        b"\n"
    )
    width, height, frames, depth, used_isa, prepare_ms, render_ms, *names = header.decode().split()
    images = np.frombuffer(pixels, DTYPES[int(depth)]).reshape(-1, int(frames), int(height), int(width), 4)
    return Result(dict(zip(names, images, strict=False)), used_isa, float(prepare_ms), float(render_ms))


def render(effect, source=None, **arguments):
    """Returns the first output of run_effect(), indexed [frame, y, x, channel]."""
    return next(iter(run_effect(effect, source, **arguments).outputs.values()))


def measure_kernel_ms(effect, source=None, repeat=5, **arguments):
    """Returns the best time of repeat runs in ms, including the prepare step."""
    result = run_effect(effect, source, repeat=repeat, flags=["--quiet"], **arguments)
    return result.prepare_ms + result.render_ms


def load_image(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def decode_srgb(encoded):
    return np.where(encoded <= 0.04045, encoded / 12.92, ((np.maximum(encoded, 0) + 0.055) / 1.055) ** 2.4)


def encode_srgb(linear):
    return np.where(linear <= 0.0031308, linear * 12.92, 1.055 * np.maximum(linear, 0) ** (1 / 2.4) - 0.055)


def build_contact_sheet(images, columns, zoom=1, background=(14, 15, 22), gap=4):
    """Arranges 8-bit images in a grid, and returns it as a Pillow image."""
    images = [Image.fromarray(as_rgba(image)) for image in images]
    width, height = (max(image.size[axis] for image in images) + gap for axis in (0, 1))
    rows = -(-len(images) // columns)
    sheet = Image.new("RGBA", (width * columns + gap, height * rows + gap), background)
    for i, image in enumerate(images):
        sheet.alpha_composite(image, (gap + i % columns * width, gap + i // columns * height))
    return sheet.convert("RGB").resize((sheet.width * zoom, sheet.height * zoom), Image.NEAREST)
