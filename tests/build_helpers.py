"""Builds what some tests need beyond the main build: sanitizer and cross builds, and preload libraries."""

import os
import subprocess
from pathlib import Path

from tests.render_harness import SOURCE_ROOT


def build_tool(name, *options, tool="orrery-render", environment=None):
    """Builds tool in the directory $ORRERY_BUILD-name with the given meson options, and returns its path.

    Only the baseline instruction set is built, since its gathers are plain loads that a sanitizer can check.
    """
    directory = Path(os.environ["ORRERY_BUILD"] + "-" + name)
    setup = [
        "meson",
        "setup",
        "--reconfigure",
        directory,
        SOURCE_ROOT,
        "-Dplugins=false",
        "-Dtools=true",
        "-Disas=baseline",
    ]
    for command in ([*setup, *options], ["ninja", "-C", directory, f"tests/tools/{tool}"]):
        process = subprocess.run(
            command, capture_output=True, text=True, env=os.environ | (environment or {})
        )
        assert process.returncode == 0, process.stdout + process.stderr
    return directory / "tests/tools" / tool


def build_preload_environment(name, directory):
    """Compiles tests/gimp/preload/NAME.c into directory. Returns the environment variables that make GIMP
    preload it into the plug-in."""
    source, library = SOURCE_ROOT / f"tests/gimp/preload/{name}.c", directory / f"{name}.so"
    subprocess.run(
        ["cc", "-std=gnu23", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, source], check=True
    )
    return {
        "GIMP_PLUGIN_DEBUG_WRAP": "orrery,run",
        "GIMP_PLUGIN_DEBUG_WRAPPER": f"/usr/bin/env LD_PRELOAD={library}",
    }
