"""The binaries import only symbols that the oldest libraries accepted by GIMP 3.0 export."""

import os
import re
import subprocess
from pathlib import Path

import pytest

# Keyed by soname prefixes. Debian's table for JSON-GLib starts at 1.5.2, so only the compiler enforces 1.2.
MAX_VERSIONS = {
    ("libglib-", "libgobject-", "libgio-", "libgmodule-"): "2.70.0",
    ("libgimp",): "3.0.0",
    ("libgegl-",): "0.4.50",
    ("libbabl-",): "0.1.108",
    ("libjson-glib-",): "1.5.2",
    ("libgtk-", "libgdk-"): "3.24.0",
    ("libgdk_pixbuf-",): "2.30.8",
    ("libpango",): "1.50.0",
    ("libcairo",): "1.14.0",
    ("libatk-",): "2.4.0",
    ("libz.",): "1.2.11",
    ("libc.", "libm.", "ld-linux"): "2.35",
}


def parse_version(text):
    """The upstream part of a Debian version, such as 1:3.0.0~RC1-2, as three numbers."""
    numbers = re.match(r"(?:\d+:)?([\d.]*\d)", text)[1].split(".")
    return tuple(map(int, [*numbers, 0, 0][:3]))


@pytest.fixture(scope="module")
def symbol_versions():
    """From dpkg's symbols files: by soname and symbol, the first version that exports it."""
    versions = {}
    for path in Path("/var/lib/dpkg/info").glob("*.symbols"):
        library = {}
        for line in path.read_text().splitlines():
            if line.startswith(" "):
                symbol, version, *_ = line.split()
                library.setdefault(symbol.partition("@")[0], version)
            elif line[:1].isalpha():
                library = versions.setdefault(line.split()[0], {})
    if "libglib-2.0.so.0" not in versions:
        pytest.skip("needs dpkg's symbols files")
    return versions


@pytest.mark.parametrize("binary", ["plugins/gimp/orrery", "plugins/gegl/orrery.so"])
def test_no_imported_symbol_is_newer_than_gimps_minimum(symbol_versions, binary):
    path = Path(os.environ["ORRERY_BUILD"], binary)
    sonames = re.findall(r"NEEDED +(\S+)", subprocess.check_output(["objdump", "-p", path], text=True))
    imported = set(re.findall(r" U ([^@\s]+)", subprocess.check_output(["nm", "-Du", path], text=True)))
    too_new, unlisted = {}, set(imported)
    for soname in sonames:
        (limit,) = (version for prefixes, version in MAX_VERSIONS.items() if soname.startswith(prefixes))
        for symbol in imported & symbol_versions[soname].keys():
            unlisted.discard(symbol)
            if parse_version(symbol_versions[soname][symbol]) > parse_version(limit):
                too_new[symbol] = symbol_versions[soname][symbol]
    assert imported and not unlisted
    assert not too_new
