"""The planet's animation, lighting, rings and fly-around."""

import numpy as np
import pytest

from tests import render_harness as harness

TYPES = next(
    param["choices"] for param in harness.get_registry()["planet"]["params"] if param["name"] == "type"
)
SPHERE_TYPES = [name for name in TYPES if name not in ("black-hole", "galaxy", "comet")]
BLACK, GRAY, WHITE = (np.full((1, 1), value, np.uint8) for value in (0, 128, 255))
BASE_ARGUMENTS = {
    "size": 64,
    "frames": 1,
    "tilt": 0,
    "pitch": 0,
    "clouds": 0,
    "atmosphere": 0,
    "rim": 0,
    "sun_elevation": 0,
}
DAY_PIXEL, NIGHT_PIXEL = (32, 10), (32, 54)  # with the sun on the left


def render_still(**arguments):
    return harness.render("planet", **BASE_ARGUMENTS | {"sun_azimuth": -90} | arguments)[0].astype(int)


def measure_frame_differences(frames):
    """Returns each frame's mean difference from the previous one. Frame 0 is compared with the last."""
    light = frames[..., :3] * (frames[..., 3:] / 255)
    return np.abs(light - np.roll(light, 1, axis=0)).mean(axis=(1, 2, 3))


def compute_centroid(weights):
    ys, xs = np.indices(weights.shape)
    return np.array([(xs * weights).sum(), (ys * weights).sum()]) / weights.sum()


@pytest.mark.parametrize("planet_type", SPHERE_TYPES)
def test_rigid_frame_equals_the_still_at_its_longitude(planet_type):
    frames = harness.render("planet", type=planet_type, size=72, frames=7, longitude=20, evolution=0)
    for frame_index in (2, 6):
        still = harness.render(
            "planet", type=planet_type, size=72, frames=1, longitude=20 - 360 * frame_index / 7
        )[0]
        assert np.abs(frames[frame_index].astype(int) - still).max() <= 1


@pytest.mark.parametrize(("seed", "planet_type"), list(enumerate(SPHERE_TYPES)))
def test_skipping_the_far_side_does_not_change_a_large_still(seed, planet_type):
    rng = np.random.default_rng(seed)
    ranges = {"pitch": 90, "longitude": 180, "sun_azimuth": 180, "sun_elevation": 90, "cloud_drift": 45}
    scene = {name: rng.uniform(-limit, limit) for name, limit in ranges.items()}
    scene |= {
        "type": planet_type,
        "size": 304,
        "diameter": 300,
        "lumps": 0,
        "cloud_height": rng.choice([0, 10]),
    }
    assert np.array_equal(
        harness.render("planet", frames=1, **scene)[0], harness.render("planet", frames=2, **scene)[0]
    )


@pytest.mark.parametrize("planet_type", TYPES)
@pytest.mark.parametrize("seed", range(4))
def test_every_type_loops_seamlessly_and_fits_in_the_frame(planet_type, seed):
    frames = harness.render(
        "planet", type=planet_type, seed=seed, size=48, frames=61, pitch=(25, -40, 70, 5)[seed]
    )
    differences = measure_frame_differences(frames)
    assert 0 < differences[0] < 1.25 * max(differences[1:4].max(), differences[-3:].max())
    alpha = frames[..., 3]
    assert not alpha[:, [0, -1]].any() and not alpha[:, :, [0, -1]].any()


@pytest.mark.parametrize(
    "motion",
    [
        {"spin": 0},
        {"spin": 0, "type": "gas-giant"},
        {"spin": 0, "type": "star"},
        {"spin": 0, "sun_spin": 1},
        {"spin": -2, "cloud_spin": 3},
        {"fly_around": True},
    ],
    ids=str,
)
def test_every_motion_loops_seamlessly(motion):
    differences = measure_frame_differences(harness.render("planet", size=64, frames=47, **motion))
    assert 0 < differences[0] < 1.3 * max(differences[1:4].max(), differences[-3:].max())


def test_surface_moves_left_to_right_and_clouds_drift_faster():
    dot = np.zeros((64, 128), np.uint8)
    dot[14:18, 62:66] = 255
    scene = BASE_ARGUMENTS | {"size": 128, "frames": 16, "lighting": 0}
    ground = harness.render("planet", surface_map=dot, **scene)[1, ..., 0]
    drifting, rigid, backwards = (
        harness.render(
            "planet", surface_map=BLACK, cloud_map=dot, **scene | {"clouds": 1, "diameter": 126} | motion
        )[1, ..., 0]
        for motion in ({}, {"cloud_drift": 0}, {"cloud_spin": -1})
    )
    x = [compute_centroid(pixels.astype(float))[0] - 63.5 for pixels in (ground, rigid, drifting, backwards)]
    assert x[0] == pytest.approx(63 * np.cos(np.pi / 4) * np.sin(2 * np.pi / 16), abs=0.5)
    assert x[1] == pytest.approx(x[0] * 1.015, abs=0.3)
    assert x[2] > x[1] + 2 and x[3] < -15


def test_cloud_cover_is_constant_while_rigid_clouds_drift():
    clouds = (
        harness.run_effect(
            "planet", variant="earthlike", size=96, frames=24, spin=0, passes=True, evolution=0
        )
        .outputs["clouds"][..., 3]
        .astype(float)
    )
    assert np.abs(clouds[0] - clouds[6]).mean() > 3
    for statistic in (clouds.mean(axis=(1, 2)), clouds.std(axis=(1, 2))):
        assert np.ptp(statistic) < 0.05 * statistic.mean()


def test_shading_is_lambertian_in_linear_light():
    row = render_still(surface_map=GRAY, ambient=0, sun_azimuth=0, size=128)[64, 14:114, 0]
    n_dot_l = np.sqrt(1 - ((np.arange(14, 114) - 63.5) / 63) ** 2)
    assert np.ptp(harness.decode_srgb(row / 255) / n_dot_l) < 0.015


def test_emission_is_visible_at_night_and_occluded_by_unlit_clouds():
    assert render_still(surface_map=BLACK, glow_map=WHITE)[NIGHT_PIXEL][0] > 230
    covered = render_still(surface_map=BLACK, glow_map=WHITE, cloud_map=WHITE, clouds=1, lightning=0)
    assert covered[NIGHT_PIXEL][:3].max() < 45 and covered[DAY_PIXEL][:3].min() > 200


def test_the_night_map_shows_only_at_night():
    frame = render_still(surface_map=BLACK, night_map=WHITE)
    assert frame[NIGHT_PIXEL][0] > 230 and frame[DAY_PIXEL][0] == 0


def test_cloud_shadows_fall_away_from_the_sun():
    patch = np.zeros((64, 128), np.uint8)
    patch[28:36, 60:68] = 255
    scene = {
        "size": 200,
        "surface_map": GRAY,
        "cloud_map": patch,
        "clouds": 1,
        "sun_azimuth": -60,
        "cloud_drift": 0,
    }
    darkened = render_still(**scene, cloud_shadows=0)[..., 0] - render_still(**scene)[..., 0]
    ys, xs = np.nonzero(darkened > 25)
    assert len(xs) > 20 and xs.min() > 110


def test_atmosphere_halo_is_colored_and_on_the_day_side():
    frame = render_still(surface_map=BLACK, atmosphere=1, size=200, diameter=180)
    day_pixel, night_pixel = frame[100, 7], frame[100, 192]
    assert day_pixel[3] > 60 and day_pixel[2] > 240 and day_pixel[2] > day_pixel[0] and night_pixel[3] == 0


def test_rim_light_illuminates_the_night_limb():
    frame = render_still(surface_map=BLACK, rim=1)
    assert frame[32, 62, :3].max() > 60 and frame[32, 40, :3].max() == 0


def test_specular_highlight_is_at_the_half_vector_and_only_on_water():
    scene = {"size": 128, "surface_map": BLACK, "sun_azimuth": -60}
    y, x = np.unravel_index(render_still(**scene, specular_map=WHITE)[..., 0].argmax(), (128, 128))
    assert abs(x - (63.5 - 63 * np.sin(np.radians(30)))) < 2 and abs(y - 63.5) < 2
    assert not render_still(**scene, specular_map=BLACK)[..., :3].any()


def test_height_map_changes_the_shading_and_the_normal_pass():
    ys, xs = np.indices((128, 256))
    hill = (65535 * np.exp(-((xs - 127.5) ** 2 + (ys - 63.5) ** 2) / 40)).astype(np.uint16)
    scene = BASE_ARGUMENTS | {"size": 128, "surface_map": GRAY, "sun_azimuth": -45, "passes": True}
    flat, bumpy = (
        harness.run_effect("planet", **scene).outputs,
        harness.run_effect("planet", **scene, height_map=hill).outputs,
    )
    color_change, normal_change = (bumpy[name][0].astype(int) - flat[name][0] for name in ("color", "normal"))
    assert color_change[64, 57, 0] > 5 and color_change[64, 70, 0] < -5
    assert normal_change[64, 57, 0] < -10 and normal_change[57, 64, 1] > 10
    flipped = harness.run_effect("planet", **scene, normal_y="down").outputs["normal"][0]
    assert flat["normal"][0, 10, 64, 1] > 220 and flipped[10, 64, 1] < 35


def test_rings_and_body_occlude_and_shadow_each_other():
    scene = {"size": 200, "diameter": 90, "surface_map": WHITE, "pitch": 25, "ring_color": "#ff0000"}
    lit = {"sun_azimuth": -55, "sun_elevation": -5}
    unlit, ringed, bare = (
        render_still(**scene, rings=1, lighting=0),
        render_still(**scene, **lit, rings=1),
        render_still(**scene, **lit),
    )
    assert unlit[100:144, 100, 1].min() < 120 and unlit[58:100, 100, 1].min() > 250
    on_body = (bare[..., 3] == 255) & (unlit[..., 1] > 250)
    assert (bare[..., 1] - ringed[..., 1])[on_body].max() > 40
    on_rings = (bare[..., 3] == 0) & (unlit[..., 3] > 200)
    shaded = on_rings & (ringed[..., 0] < 0.3 * unlit[..., 0])
    assert shaded.sum() > 30 and np.nonzero(shaded)[1].min() > 100


def test_asteroid_silhouette_rotates_with_the_body():
    """Viewed from the equatorial plane, the silhouette after 180° is the mirror image of the first."""
    alpha = harness.render("planet", type="asteroid", size=96, frames=4, tilt=0, pitch=0)[..., 3].astype(int)
    assert np.abs(alpha[0] - alpha[2][:, ::-1]).mean() < 0.3
    assert np.abs(alpha[0] - alpha[1]).mean() > 5


def test_cloud_map_does_not_change_the_silhouette_of_a_moon():
    bare, cloudy = (
        harness.render("planet", type="moon", size=200, frames=1, **maps)[0, ..., 3]
        for maps in ({}, {"cloud_map": WHITE})
    )
    assert np.array_equal(bare > 0, cloudy > 0)


def test_terraforming_ramps_from_sepia():
    green = np.full((1, 1, 3), (40, 160, 60), np.uint8)
    frames = harness.render(
        "planet", **BASE_ARGUMENTS | {"frames": 3}, surface_map=green, lighting=0, terraform=0, ramp=True
    )
    gray = np.dot((40, 160, 60), (0.299, 0.587, 0.114))
    assert np.abs(frames[0, 32, 32, :3] - gray * np.array([1.2, 1, 0.8])).max() < 6
    assert np.abs(frames[2, 32, 32, :3] - np.array([40, 160, 60])).max() <= 1


def test_in_a_fly_around_the_lit_side_faces_the_sun_in_the_sky():
    scene = {
        "width": 240,
        "height": 120,
        "frames": 36,
        "diameter": 30,
        "field_of_view": 120,
        "sun_elevation": 20,
    }
    frames = harness.render(
        "planet", **BASE_ARGUMENTS | scene, fly_around=True, surface_map=WHITE, sky_map=BLACK, ambient=0
    )
    ys, xs = np.indices((120, 240))
    distance, sun_frame_count = np.hypot(xs - 119.5, ys - 59.5), 0
    assert (frames[..., 3] == 255).all()
    for frame in frames[..., 1].astype(float):
        sun = (frame > 235) & (distance > 17)
        if sun.sum() > 2:
            directions = [
                compute_centroid(weights) - (119.5, 59.5) for weights in (sun, frame**3 * (distance < 14.5))
            ]
            assert np.dot(*directions) / np.prod(np.linalg.norm(directions, axis=1)) > 0.97
            sun_frame_count += 1
    assert sun_frame_count >= 6


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ({"type": "terrain"}, "terran, ocean"),
        ({"size": 9000}, "8192"),
        ({"size": 8192, "frames": 4096}, "limit"),
    ],
)
def test_argument_errors_name_the_remedy(arguments, expected_message):
    with pytest.raises(harness.EffectError, match=expected_message):
        harness.render("planet", **arguments)
