"""Irregular shapes, checked by the properties of their silhouettes and of their normal pass."""

import functools

import numpy as np
import pytest

from tests import render_harness as harness

# A diameter at which hits are interpolated, in a frame whose size is divisible by 3.
LARGE_FRAME = {"size": 432, "diameter": 420}
SMALL_FRAME = {"size": 144, "diameter": 140}
EQUATORIAL_VIEW = {"tilt": 0, "pitch": 0}
SHAPE_VARIANTS = ["boulder", "contact-binary", "rubble-pile", "shard"]
SEEDS = [1, 2, 3]


@functools.cache
def render_geometry(variant, seed, planet_type="asteroid", **arguments):
    """Returns the coverage [frame, y, x] and the view-space normals without relief, with y up."""
    arguments = SMALL_FRAME | {"frames": 1, "relief": 0, "passes": True, "precision": "float"} | arguments
    normal_pass = harness.run_effect(
        "planet", type=planet_type, variant=variant, seed=seed, **arguments
    ).outputs["normal"]
    return normal_pass[..., 3], normal_pass[..., :3] * 2 - 1


def get_covered_points(coverage):
    """Returns the x and y, with y up, of the pixels that are more than half covered."""
    rows, columns = np.nonzero(coverage > 0.5)
    return np.stack([columns, -rows], axis=1).astype(float)


def measure_convexity(coverage):
    """Returns the fraction of the pixels in the silhouette's convex hull that are covered."""
    angles = np.linspace(0, 2 * np.pi, 90, endpoint=False)
    directions = np.stack([np.cos(angles), np.sin(angles)])
    points = get_covered_points(coverage)
    support = (points @ directions).max(axis=0)
    is_in_hull = (get_covered_points(np.ones_like(coverage)) @ directions <= support + 1e-6).all(axis=1)
    return len(points) / is_in_hull.sum()


def measure_neck_ratio(coverage):
    """Returns the least ratio of a width across the major axis to that of the narrower lobe beside it."""
    points = get_covered_points(coverage)
    points -= points.mean(axis=0)
    positions = points @ np.linalg.eigh(points.T @ points).eigenvectors[:, -1]
    widths = np.histogram(positions, bins=24)[0]
    lobe_widths = np.minimum(np.maximum.accumulate(widths), np.maximum.accumulate(widths[::-1])[::-1])
    return (widths / lobe_widths).min()


def measure_flat_fraction(coverage, normals):
    """Returns the fraction of the covered pixels that have one of the 12 most frequent normals."""
    _, counts = np.unique(np.round(normals[coverage == 1] * 100), axis=0, return_counts=True)
    return np.sort(counts)[-12:].sum() / counts.sum()


def measure_equatorial_bend(coverage, normals):
    """Returns the median increase of the normal's y from 12 pixels below the equator to 12 above it."""
    center = coverage.shape[1] // 2
    above, below = center - 12, center + 11
    is_covered = (coverage[:, above] == 1) & (coverage[:, below] == 1)
    return np.median((normals[:, above, :, 1] - normals[:, below, :, 1])[is_covered])


@pytest.mark.parametrize("seed", SEEDS)
def test_contact_binary_has_a_neck_narrower_than_both_lobes(seed):
    binary, boulder = (
        min(map(measure_neck_ratio, render_geometry(variant, seed, frames=8, **EQUATORIAL_VIEW)[0]))
        for variant in ("contact-binary", "boulder")
    )
    assert binary < 0.75 < boulder


@pytest.mark.parametrize("seed", SEEDS)
def test_rubble_pile_has_an_equatorial_ridge(seed):
    coverage, normals = render_geometry("rubble-pile", seed, frames=8, **EQUATORIAL_VIEW)
    widths = coverage.sum(axis=2).mean(axis=0)
    sphere_bend = 23 / (widths.max() / 2)
    assert abs(widths.argmax() - (len(widths) - 1) / 2) < 3
    assert measure_equatorial_bend(coverage, normals) > 1.8 * sphere_bend


@pytest.mark.parametrize("seed", SEEDS)
def test_shard_is_convex_with_few_distinct_normals(seed):
    for coverage, normals in zip(*render_geometry("shard", seed, frames=4), strict=True):
        assert measure_convexity(coverage) > 0.985
        assert measure_flat_fraction(coverage, normals) > 0.55


def test_contact_binary_is_neither_convex_nor_faceted():
    coverage, normals = render_geometry("contact-binary", 1, frames=8, **EQUATORIAL_VIEW)
    assert min(map(measure_convexity, coverage)) < 0.95
    assert measure_flat_fraction(coverage[0], normals[0]) < 0.1


@pytest.mark.parametrize("variant", SHAPE_VARIANTS)
def test_normals_on_the_silhouette_point_outwards(variant):
    coverage, normals = render_geometry(variant, 1, frames=8, **EQUATORIAL_VIEW)
    downward_slope, rightward_slope = np.gradient(coverage, axis=(1, 2))
    is_edge = (coverage > 0.2) & (coverage < 0.8)
    outward = np.stack([-rightward_slope, downward_slope], axis=-1)[is_edge]
    projected = normals[is_edge][:, :2]
    cosines = (outward * projected).sum(axis=1) / np.hypot(*outward.T) / np.hypot(*projected.T)
    assert np.isfinite(cosines).all(), "a partly covered pixel is detached from the silhouette"
    assert np.percentile(cosines, 10) > 0.85
    assert np.median(normals[is_edge][:, 2]) < 0.35
    assert np.allclose(np.linalg.norm(normals[coverage == 1], axis=1), 1, atol=1e-3)


@pytest.mark.parametrize(
    ("planet_type", "variant"),
    [("toy", "storybook"), *(("asteroid", variant) for variant in SHAPE_VARIANTS[:3])],
)
def test_interpolated_normals_match_traced_ones(planet_type, variant):
    """Every third pixel of the large frame has the view ray of a pixel of the small one, which is traced."""
    small_coverage, traced = render_geometry(variant, 1, planet_type)
    large_coverage, interpolated = (
        values[:, 1::3, 1::3] for values in render_geometry(variant, 1, planet_type, **LARGE_FRAME)
    )
    errors = np.linalg.norm(interpolated - traced, axis=-1)[small_coverage == 1]
    assert (large_coverage[small_coverage == 1] == 1).all()
    assert (large_coverage[small_coverage == 0] == 0).all()
    assert errors.mean() < 0.004
    assert np.percentile(errors, 99) < 0.03


@pytest.mark.parametrize(
    "scene",
    [
        {"type": "toy", "variant": "storybook"},
        {"type": "asteroid", "variant": "boulder", "plumes": 0.3, "atmosphere": 0.5},
        {"type": "asteroid", "variant": "contact-binary", "style": "toon"},
        {"type": "asteroid", "variant": "shard"},
    ],
    ids=lambda scene: scene["variant"],
)
def test_interpolated_frames_do_not_depend_on_tiles_or_vector_width(scene):
    scene = scene | LARGE_FRAME | {"frames": 2, "seed": 1}
    expected = harness.render("planet", **scene)
    assert np.array_equal(harness.render("planet", tile=(37, 23), isa="baseline", **scene), expected)


def test_interpolated_frame_equals_the_still_of_its_longitude():
    scene = LARGE_FRAME | {"type": "asteroid", "variant": "boulder", "seed": 1}
    frames = harness.render("planet", frames=4, **scene)
    assert np.array_equal(frames[1], harness.render("planet", frames=1, longitude=-90, **scene)[0])
