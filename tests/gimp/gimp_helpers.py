"""Helpers for functions that run inside GIMP. Pixels are numpy arrays indexed [y, x, channel].

A test module imports this as `g`, and uses `g.Gimp`, `g.Gegl`, `g.Gio` and the functions below only in
functions that it passes to the `gimp` fixture.
"""

import importlib
import struct
import time

import numpy as np

from tests import render_harness as harness
from tests.render_harness import EffectError

BABL_TYPES = {np.dtype(np.uint8): "u8", np.dtype(np.uint16): "u16", np.dtype(np.float32): "float"}
Gimp = Gegl = Gio = GObject = Babl = None


def import_libraries():
    """Imports the GObject introspection modules, which work only in GIMP's own Python process."""
    gi = importlib.import_module("gi")
    for name, version in {
        "Gimp": "3.0",
        "Gegl": "0.4",
        "Gio": "2.0",
        "GObject": "2.0",
        "Babl": "0.1",
    }.items():
        gi.require_version(name, version)
        globals()[name] = importlib.import_module(f"gi.repository.{name}")
    Gegl.init(None)
    Gimp.get_plug_in().set_pdb_error_handler(Gimp.PDBErrorHandler.PLUGIN)


def create_color(value):
    """Returns a GeglColor for a CSS color string, or for an sRGB-encoded (r, g, b, a) in 0..1."""
    if isinstance(value, str):
        return Gegl.Color.new(value)
    color = Gegl.Color.new("black")
    color.set_rgba_with_space(*value, Babl.space("sRGB"))
    return color


def _set_argument(config, name, value):
    """Sets a procedure argument, converting paths, colors and arrays to the property's type."""
    type_name = config.find_property(name).value_type.name
    if type_name == "GimpCoreObjectArray":
        config.set_core_object_array(name, value)
    elif type_name == "GFile" and not isinstance(value, Gio.File):
        config.set_property(name, Gio.File.new_for_path(str(value)))
    elif type_name == "GeglColor" and not isinstance(value, Gegl.Color):
        config.set_property(name, create_color(value))
    elif type_name == "GimpLayer" and isinstance(value, np.ndarray):
        config.set_property(name, create_layer(value))
    else:
        config.set_property(name, value)


def prepare_call(procedure, /, **arguments):
    """Converts the arguments, and returns a function that runs the procedure. Benchmarks time only that."""
    pdb_procedure = Gimp.get_pdb().lookup_procedure(procedure)
    config = pdb_procedure.create_config()
    if config.find_property("run-mode"):
        arguments.setdefault("run_mode", Gimp.RunMode.NONINTERACTIVE)
    for name, value in arguments.items():
        _set_argument(config, name.replace("_", "-"), value)

    def invoke():
        values = pdb_procedure.run(config)
        if values.index(0) != Gimp.PDBStatusType.SUCCESS:
            raise EffectError(values.index(1) if values.length() > 1 else values.index(0).value_nick)
        return values.index(1) if values.length() > 1 else None

    return invoke


def call_procedure(procedure, /, **arguments):
    """Runs any PDB procedure and returns its first result, or raises EffectError.

    Argument names have _ for -. A path may stand for a GFile, and an array for a layer.
    """
    return prepare_call(procedure, **arguments)()


def run_effect(effect, /, *drawables, **arguments):
    """Runs the procedure orrery-EFFECT on drawables, if any, and returns the resulting image."""
    if drawables:
        arguments |= {"image": drawables[0].get_image(), "drawables": list(drawables)}
    return call_procedure(f"orrery-{effect}", **arguments)


def time_call(function):
    """Calls function, and returns the elapsed time in ms and its result."""
    start_time = time.perf_counter()
    result = function()
    return (time.perf_counter() - start_time) * 1000, result


def _get_extent(drawable):
    return Gegl.Rectangle.new(0, 0, drawable.get_width(), drawable.get_height())


def write_pixels(drawable, pixels, model="R'G'B'A"):
    """Writes sRGB pixels, which GIMP converts to the drawable's format."""
    pixels = np.ascontiguousarray(harness.as_rgba(pixels))
    buffer = drawable.get_buffer()
    buffer.set(_get_extent(drawable), f"{model} {BABL_TYPES[pixels.dtype]}", pixels.tobytes())
    buffer.flush()
    drawable.update(0, 0, drawable.get_width(), drawable.get_height())


def write_raw_pixels(drawable, samples):
    """Writes samples in the drawable's own format, with no conversion."""
    buffer = drawable.get_buffer()
    buffer.set(_get_extent(drawable), Babl.format_get_encoding(drawable.get_format()), samples.tobytes())
    buffer.flush()


def read_pixels(drawable, dtype=np.uint8, model="R'G'B'A"):
    """Returns the drawable's pixels converted to sRGB with alpha."""
    encoding = f"{model} {BABL_TYPES[np.dtype(dtype)]}"
    data = drawable.get_buffer().get(_get_extent(drawable), 1, encoding, Gegl.AbyssPolicy.NONE)
    return np.frombuffer(data, dtype).reshape(drawable.get_height(), drawable.get_width(), -1)


def read_raw_pixels(drawable, dtype=np.uint8):
    """Returns the drawable's samples with no conversion. dtype must match its precision."""
    data = drawable.get_buffer().get(_get_extent(drawable), 1, None, Gegl.AbyssPolicy.NONE)
    return np.frombuffer(data, dtype).reshape(drawable.get_height(), drawable.get_width(), -1)


def create_image(width, height, precision="U8_NON_LINEAR", base="RGB"):
    """precision and base name members of GimpPrecision and GimpImageBaseType."""
    return Gimp.Image.new_with_precision(
        width, height, getattr(Gimp.ImageBaseType, base), getattr(Gimp.Precision, precision)
    )


def create_layer(
    pixels, image=None, *, name="layer", alpha=True, offset=(0, 0), parent=None, **image_options
):
    """Creates a layer from pixels at the top of image, or in a new image of the same size and precision."""
    height, width = pixels.shape[:2]
    if image is None:
        image_options.setdefault("precision", BABL_TYPES[pixels.dtype].upper() + "_NON_LINEAR")
        image = create_image(width, height, **image_options)
    model = "GRAY" if image.get_base_type() == Gimp.ImageBaseType.GRAY else "RGB"
    image_type = getattr(Gimp.ImageType, model + "A" * alpha + "_IMAGE")
    layer = Gimp.Layer.new(image, name, width, height, image_type, 100, Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, parent, 0)
    layer.set_offsets(*offset)
    write_pixels(layer, pixels)
    return layer


def create_display_p3_profile(linear=False):
    """Returns the sRGB profile with its primaries replaced by those of Apple's Display P3 profile."""
    data = bytearray(Gimp.ColorProfile.new_rgb_srgb().get_icc_profile())
    primaries = {
        b"rXYZ": (0.51512, 0.24120, -0.00105),
        b"gXYZ": (0.29198, 0.69225, 0.04189),
        b"bXYZ": (0.15710, 0.06657, 0.78407),
    }
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", data, data.index(tag) + 4)
        struct.pack_into(">3i", data, offset + 8, *(round(component * 65536) for component in xyz))
    profile = Gimp.ColorProfile.new_from_icc_profile(bytes(data))
    return profile.new_linear_from_color_profile() if linear else profile


def create_display_p3_layer(pixels, precision="U16_NON_LINEAR"):
    """Returns a layer of a new Display P3 image, with the sRGB pixels converted to that space."""
    image = create_image(*pixels.shape[1::-1], precision)
    assert image.set_color_profile(create_display_p3_profile(linear="NON" not in precision))
    return create_layer(pixels, image)


def list_layers(image):
    """Returns the top-level layers in frame order, bottom first."""
    return image.get_layers()[::-1]


def read_frames(image, dtype=np.uint8):
    """Returns the pixels of the top-level layers, indexed [frame, y, x, channel]."""
    return np.stack([read_pixels(layer, dtype) for layer in list_layers(image)])


def read_composite(image, dtype=np.uint8):
    """Returns the image's composite of visible layers, including non-destructive filters."""
    return read_pixels(Gimp.Layer.new_from_visible(image, image, "shown"), dtype)


def save_and_reload(image, path):
    """Saves image to path, whose suffix selects the format, and returns the image loaded from it."""
    file = Gio.File.new_for_path(str(path))
    assert Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, file, None)
    return Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file)
