"""The user's night, height, normal and surface maps in real GIMP, against references computed with numpy."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g

STYLES = ["realistic", "toon", "pixel"]
GRAY = np.full((8, 16), 160, np.uint8)
BLACK = np.zeros((8, 16), np.uint8)
FRONT_VIEW = {"type": "moon", "frames": 1, "tilt": 0.0, "pitch": 0.0}
RELIEF_VIEW = FRONT_VIEW | {"size": 128, "surface_map": GRAY}
HEIGHT_RANGE = 0.04  # radii between heights 0 and 1, as docs/maps.md states


def render_planet(gimp, **arguments):
    return gimp(lambda: g.read_frames(g.run_effect("planet", **arguments))[0]).astype(int)


def render_pass(gimp, output_directory, name, **arguments):
    gimp(lambda: bool(g.run_effect("planet", passes=True, file=output_directory / "planet.png", **arguments)))
    return harness.load_image(output_directory / f"planet-{name}.png").astype(int)


def export_kit_map(gimp, output_directory, name, **arguments):
    gimp(lambda: bool(g.run_effect("planet-kit", file=output_directory / "kit.html", **arguments)))
    return harness.load_image(output_directory / f"kit-{name}.png").astype(int)


def get_lon_lat(width):
    """Radians, at the pixel centers of an equirectangular map."""
    angles = (np.arange(width) + 0.5) * 2 * np.pi / width
    return np.meshgrid(angles - np.pi, np.pi / 2 - angles[: width // 2])


def get_radii(size):
    """Returns each pixel's distance from the center of a size × size image."""
    offsets = np.arange(size) + 0.5 - size / 2
    return np.hypot(*np.meshgrid(offsets, offsets))


def make_hills(width=512):
    """Heights that span 0..1, and their analytic east and north slopes."""
    lon, lat = get_lon_lat(width)
    heights = 0.5 + 0.5 * np.sin(12 * lon) * np.sin(12 * lat)
    east = HEIGHT_RANGE * 6 * np.cos(12 * lon) * np.sin(12 * lat) / np.cos(lat)
    north = HEIGHT_RANGE * 6 * np.sin(12 * lon) * np.cos(12 * lat)
    return ((heights - heights.min()) / np.ptp(heights)).astype(np.float32), east, north


def encode_normals(east, north, dtype=np.uint16):
    normals = np.dstack([-east, -north, np.ones_like(east)])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    return np.round((normals / 2 + 0.5) * np.iinfo(dtype).max).astype(dtype)


# Night and glow maps


def make_night_map(land_color):
    """Noisy land that faces the viewer, with one cluster of lights at its center."""
    night = np.zeros((512, 1024, 3))
    night[160:352, 400:624] = np.random.default_rng(0).uniform(0.85, 1.15, (192, 224, 1)) * land_color
    night[244:268:2, 500:524:2] = (255, 230, 170)
    return night.round().astype(np.uint8)


@pytest.mark.parametrize("style", ["toon", "pixel"])
@pytest.mark.parametrize(
    ("argument", "land_color"),
    [("night_map", (24, 24, 57)), ("night_map", (40, 40, 40)), ("glow_map", (24, 24, 57))],
)
def test_stylized_city_lights_are_drawn_only_at_bright_texels(gimp, style, argument, land_color):
    view = RELIEF_VIEW | {"style": style, "surface_map": BLACK, "sun_azimuth": 180.0}
    frame = render_planet(gimp, **view, **{argument: make_night_map(land_color)})
    is_lit, radii = frame[..., :3].max(axis=2) > 150, get_radii(128)
    # The cluster's corners are 7 px from the center, and the land's edges 35 px.
    assert is_lit[radii < 7].sum() >= 4
    assert is_lit[(radii > 11) & (radii < 56)].sum() == 0


@pytest.mark.parametrize("style", ["toon", "pixel"])
def test_blue_night_map_background_adds_no_city_lights(gimp, style):
    earth, night = (
        harness.load_image(harness.XPLANET_IMAGES / name)[::2, ::2, :3] for name in ("earth.jpg", "night.jpg")
    )
    is_land = earth[..., 0] > earth[..., 2]
    moonlit = np.minimum(night + np.where(is_land[..., None], (24, 24, 57), (4, 5, 15)), 255).astype(np.uint8)
    view = RELIEF_VIEW | {"size": 256, "style": style, "surface_map": BLACK, "sun_azimuth": 180.0}
    expected, actual = (
        (render_planet(gimp, **view, night_map=lights)[..., :3].max(axis=2) > 150) & (get_radii(256) < 118)
        for lights in (night, moonlit)
    )
    distances = np.linalg.norm(np.argwhere(actual)[:, None] - np.argwhere(expected), axis=2).min(axis=1)
    assert actual.sum() > 0.25 * expected.sum() > 30
    assert (distances < 3).mean() > 0.9


def test_the_glow_pass_keeps_the_night_maps_background(gimp, tmp_path):
    night = make_night_map((24, 24, 57))
    glow = render_pass(gimp, tmp_path, "glow", **RELIEF_VIEW, style="toon", night_map=night, glow=1.0)
    assert np.abs(glow[40:50, 60:70, :3].mean(axis=(0, 1)) - (24, 24, 57)).max() < 3


# Height maps


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("min_height", "max_height"), [(200, 8200), (-10900, 8848), (-4.2, -0.5)])
def test_float_heights_are_normalized_by_their_range(gimp, style, min_height, max_height):
    heights = make_hills()[0]
    flat, expected, actual = (
        render_planet(gimp, **RELIEF_VIEW, style=style, relief=3.0, height_map=values)
        for values in (0 * heights, heights, min_height + (max_height - min_height) * heights)
    )
    assert np.abs(actual - expected).mean() < 0.03 * np.abs(flat - expected).mean()


@pytest.mark.parametrize("no_data", [np.nan, np.inf, -9999, -32768, -3.4028235e38])
def test_no_data_changes_neither_the_range_nor_the_surrounding_slopes(gimp, no_data):
    heights = make_hills()[0]
    meters = 8000 * heights - 400
    meters[126:130, 254:258] = meters[:, :40][20:60] = no_data
    expected, actual = (render_planet(gimp, **RELIEF_VIEW, height_map=values) for values in (heights, meters))
    assert np.abs(actual - expected).max() <= 4


def test_float_heights_within_the_unit_range_are_not_stretched(gimp):
    heights = np.round((0.4 + 0.2 * make_hills()[0]) * 65535)
    floats = (heights / 65535).astype(np.float32)
    floats[100, 10] = 40  # an outlier on the far side
    expected, actual = (
        render_planet(gimp, **RELIEF_VIEW, height_map=values)
        for values in (heights.astype(np.uint16), floats)
    )
    assert np.abs(actual - expected).max() <= 1


def test_a_linear_grayscale_image_in_meters_is_normalized(gimp):
    heights = make_hills()[0]

    def run_in_gimp():
        layer = g.create_layer(heights, alpha=False, base="GRAY", precision="FLOAT_LINEAR")
        g.write_raw_pixels(layer, 9000 * heights - 3000)
        return g.read_frames(g.run_effect("planet", **RELIEF_VIEW, height_map=layer))[0]

    assert np.abs(gimp(run_in_gimp) - render_planet(gimp, **RELIEF_VIEW, height_map=heights)).max() <= 1


@pytest.mark.parametrize("argument", ["height_map", "normal_map"])
def test_kit_relief_map_equals_the_analytic_normals(gimp, tmp_path, argument):
    heights, east, north = make_hills()
    source = 8000 * heights - 400 if argument == "height_map" else encode_normals(east, north)
    relief = export_kit_map(gimp, tmp_path, "relief", **RELIEF_VIEW, relief=2.0, **{argument: source})
    _, east, north = make_hills(relief.shape[1])
    error = np.abs(relief[..., :2] - encode_normals(2 * east, 2 * north, np.uint8)[..., :2])
    assert error[len(error) // 6 : -len(error) // 6].max() <= 3


# Normal maps


@pytest.mark.parametrize("procedure", ["planet", "planet-kit"])
@pytest.mark.parametrize(
    ("argument", "dtype", "expected_message"),
    [
        ("height_map", np.uint8, "normal-map"),
        ("height_map", np.uint16, "normal-map"),
        ("normal_map", None, "height-map"),
    ],
)
def test_swapped_relief_maps_are_rejected(gimp, tmp_path, procedure, argument, dtype, expected_message):
    heights, east, north = make_hills()
    arguments = RELIEF_VIEW | {argument: encode_normals(east, north, dtype) if dtype else heights}
    if procedure == "planet-kit":
        arguments["file"] = tmp_path / "kit.html"
    with pytest.raises(harness.EffectError, match=f"as “{expected_message}” instead"):
        gimp(lambda: bool(g.run_effect(procedure, **arguments)))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "colors",
    [
        [(0, 0, 130), (90, 160, 250), (40, 140, 60), (220, 200, 120), (255, 255, 255)],
        [(128, 0, 255), (0, 128, 255), (0, 255, 0), (255, 255, 0), (255, 0, 0)],
        [(8, 48, 107), (66, 146, 198), (100, 149, 237), (158, 202, 255), (247, 251, 255)],
    ],
    ids=["hypsometric", "rainbow", "bathymetric"],
)
def test_a_colored_elevation_map_is_read_as_luminance(gimp, colors):
    heights = make_hills()[0]
    colored = np.dstack([np.interp(heights, np.linspace(0, 1, 5), ramp) for ramp in np.transpose(colors)])
    colored = colored.astype(np.uint8)
    luminance = (colored @ (0.2126, 0.7152, 0.0722) / 255).astype(np.float32)
    expected, actual = (
        render_planet(gimp, **RELIEF_VIEW, height_map=values) for values in (luminance, colored)
    )
    assert np.abs(actual - expected).max() <= 3


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_a_normal_map_shades_like_its_heights(gimp, style, dtype):
    heights, east, north = make_hills()
    normals = encode_normals(east, north, dtype)
    flat, expected, actual = (
        render_planet(gimp, **RELIEF_VIEW, style=style, relief=4.0, **maps)[32:96, 16:96]
        for maps in (
            {"height_map": 0 * heights},
            {"height_map": heights},
            {"normal_map": normals},
        )
    )
    assert np.abs(actual - expected).mean() < 0.2 * np.abs(flat - expected).mean()


@pytest.mark.parametrize("relief", [0.5, 2.0])
def test_red_is_east_and_green_north_and_relief_scales_the_slope(gimp, tmp_path, relief):
    east, north = np.full((8, 16), -0.3), np.full((8, 16), 0.2)
    view = RELIEF_VIEW | {"size": 129, "relief": relief}
    normal = render_pass(gimp, tmp_path, "normal", **view, normal_map=encode_normals(east, north))
    assert (
        np.abs(normal[64, 64, :3] - encode_normals(relief * east, relief * north, np.uint8)[0, 0]).max() <= 1
    )


def test_the_normal_layer_of_planet_maps_shades_like_its_height_layer(gimp):
    def run_in_gimp():
        layers = {
            layer.get_name(): layer
            for layer in g.list_layers(g.run_effect("planet-maps", type="moon", width=512))
        }
        return [
            g.read_frames(g.run_effect("planet", **RELIEF_VIEW, relief=2.0, **maps))[0].astype(int)
            for maps in (
                {"height_map": BLACK},
                {"height_map": layers["height"]},
                {"normal_map": layers["normal"]},
            )
        ]

    flat, expected, actual = gimp(run_in_gimp)
    assert np.abs(actual - expected).mean() < 0.2 * np.abs(flat - expected).mean()


# Seams


def make_unwrapped_map(defect):
    pixels = np.full((512, 1024), 200, np.uint8)
    if defect == "unequal edges":
        pixels[:] = np.linspace(140, 200, 1024)
    elif defect == "left border":
        pixels[:, 0] = 0
    else:
        pixels[:, [0, -1]] = pixels[[0, -1]] = 0
    return pixels


@pytest.mark.parametrize("defect", ["border", "left border", "unequal edges"])
@pytest.mark.parametrize(
    ("argument", "settings"),
    [
        ("surface_map", {"lighting": 0.0}),
        ("glow_map", {"lighting": 0.0, "surface_map": BLACK}),
        ("cloud_map", {"lighting": 0.0, "surface_map": BLACK}),
        ("night_map", {"sun_azimuth": 180.0, "surface_map": BLACK}),
        ("height_map", {"surface_map": GRAY}),
        ("specular_map", {"sun_azimuth": 0.0, "sun_elevation": 0.0, "surface_map": BLACK}),
    ],
)
def test_no_map_has_a_seam_at_the_antimeridian(gimp, defect, argument, settings):
    pixels = make_unwrapped_map(defect)
    actual, uniform = (
        render_planet(gimp, **FRONT_VIEW, size=256, longitude=180.0, **settings, **{argument: values})
        for values in (pixels, np.full_like(pixels, 200))
    )
    difference = (actual - uniform)[64:192, 108:148, :3]
    assert np.abs(np.diff(difference, axis=1)).max() <= (5 if defect == "unequal edges" else 1)


@pytest.mark.parametrize("style", STYLES)
def test_map_border_causes_no_artifact_at_the_pole(gimp, style):
    view = FRONT_VIEW | {"size": 600, "pitch": 90.0, "style": style, "lighting": 0.0}
    pixels = make_unwrapped_map("border")[:, np.r_[:64, -64:0]][np.r_[:32, -32:0]]
    actual, expected = (
        render_planet(gimp, **view, surface_map=values) for values in (pixels, np.full_like(pixels, 200))
    )
    assert np.array_equal(actual, expected)


def test_the_kit_and_the_sky_have_no_seam(gimp, tmp_path):
    bordered = make_unwrapped_map("border")
    assert np.ptp(export_kit_map(gimp, tmp_path, "surface", **FRONT_VIEW, surface_map=bordered)[..., 0]) == 0

    view = RELIEF_VIEW | {"frames": 2, "fly_around": True, "lighting": 0.0}
    frames = gimp(lambda: g.read_frames(g.run_effect("planet", **view, sky_map=bordered)))
    assert np.ptp(frames[:, :16, :, 0]) <= 1


def make_wrapping_map(pattern):
    lon, lat = get_lon_lat(512)
    columns = np.indices(lon.shape)[1]
    values = {
        "wave": 128 + 100 * np.sin(3 * lon + 4 * lat),
        "noise": np.random.default_rng(0).integers(0, 256, lon.shape),
        "stripes": 60 + 120 * (columns // 64 % 2),
        "graticule": 200 * (columns % 32 > 0),
        "patch at the edge": 200 * ((columns < 20) & (np.abs(lat) < 0.2)),
        "earth": harness.load_image(harness.XPLANET_IMAGES / "earth.jpg")[::4, ::4, :3],
    }[pattern]
    return values.astype(np.uint8)


@pytest.mark.parametrize("pattern", ["wave", "noise", "stripes", "graticule", "patch at the edge", "earth"])
def test_a_map_that_wraps_is_unchanged(gimp, tmp_path, pattern):
    """At this size the kit's surface has the map's own width, and its tropics are not filtered."""
    pixels = make_wrapping_map(pattern)
    surface = export_kit_map(gimp, tmp_path, "surface", **FRONT_VIEW, size=128, surface_map=pixels)
    assert np.array_equal(surface[64:192], harness.as_rgba(pixels)[64:192])


# Painted shapes


@pytest.mark.parametrize("style", ["toon", "pixel"])
@pytest.mark.parametrize(("seed", "radius"), [(1, 22), (1, 44), (5, 22), (8, 44)])
def test_stylized_renderer_preserves_a_disc_in_the_surface_map(gimp, style, seed, radius):
    lon, lat = get_lon_lat(1024)
    angle = radius * 2 * np.pi / 1024
    paint = np.zeros((512, 1024, 4), np.uint8)
    paint[np.hypot(lon, lat) < angle] = (255, 0, 255, 255)
    view = FRONT_VIEW | {"type": "terran", "size": 220, "diameter": 206.0, "clouds": 0.0, "lighting": 0.0}
    frame = render_planet(gimp, **view, seed=seed, style=style, surface_map=paint)
    is_magenta = np.minimum(frame[..., 0], frame[..., 2]) - frame[..., 1] > 128
    distance = get_radii(220) - 103 * np.sin(angle)
    assert distance[is_magenta].max() < 2
    assert distance[~is_magenta].min() > -1


# Poles


def make_polar_slope(width=1024):
    """A plane through both poles, which rises by 4 heights for each radius towards longitude 90°."""
    lon, lat = get_lon_lat(width)
    return np.round(65535 * (0.5 + 0.5 * np.clip(8 * np.cos(lat) * np.sin(lon), -1, 1))).astype(np.uint16)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("pitch", [90.0, -90.0])
@pytest.mark.parametrize("size", [256, 257])
def test_a_slope_across_a_pole_is_shaded_as_on_the_equator(gimp, style, pitch, size):
    view = RELIEF_VIEW | {"size": size, "style": style, "relief": 4.0, "sun_azimuth": -70.0}
    pole, equator = (
        render_planet(gimp, **view | {"pitch": angle}, height_map=make_polar_slope())[get_radii(size) < 8]
        for angle in (pitch, 0.0)
    )
    # One step of an 8-bit slope is 3 levels at this relief.
    assert np.abs(pole - equator).max() <= 3


def test_kit_relief_map_preserves_a_slope_across_a_pole(gimp, tmp_path):
    view = RELIEF_VIEW | {"size": 256, "relief": 4.0}
    relief = export_kit_map(gimp, tmp_path, "relief", **view, height_map=make_polar_slope())
    lon, lat = get_lon_lat(relief.shape[1])
    slope = 4 * 4 * HEIGHT_RANGE
    expected = encode_normals(slope * np.cos(lon), -slope * np.sin(lat) * np.sin(lon), np.uint8)
    assert np.abs(relief[..., :2] - expected[..., :2])[np.cos(lat) < 0.1].max() <= 4


@pytest.mark.parametrize("seed", [1, 2])
def test_planet_maps_normals_match_a_plane_fitted_at_the_pole(gimp, seed):
    def read_layers():
        image = g.run_effect("planet-maps", type="moon", seed=seed, width=1024)
        layers = {layer.get_name(): layer for layer in g.list_layers(image)}
        return [g.read_raw_pixels(layers[name], np.uint16) / 65535 for name in ("height", "normal")]

    heights, normals = gimp(read_layers)
    lon, lat = get_lon_lat(1024)
    for row in (0, -1):
        # The first harmonic along the polar row is the plane, and its derivative is the east slope.
        phase = np.exp(1j * lon[row])
        gradient = 2 * np.mean(heights[row, :, 0] * phase) * HEIGHT_RANGE / np.cos(lat[row, 0])
        east = (0.5 - normals[row, :, 0]) / (normals[row, :, 2] - 0.5)
        assert abs(2j * np.mean(east * phase) - gradient) < 0.05 * abs(gradient)
