"""Compares an AArch64 build under QEMU with the native one. Only build-aux/check-arm runs this file."""

import os
from pathlib import Path

import pytest

from tests.build_helpers import build_tool
from tests.kernel import cases
from tests.kernel.cases import hash_outputs

CROSS_FILE = """
[binaries]
c = ['clang-22', '--target=aarch64-linux-gnu']
ar = 'aarch64-linux-gnu-ar'
pkg-config = 'pkg-config'

[properties]
sys_root = '{root}'
pkg_config_libdir = ['{root}/usr/lib/aarch64-linux-gnu/pkgconfig', '{root}/usr/share/pkgconfig']

[built-in options]
c_link_args = ['-Wl,-rpath-link,{root}/usr/lib/aarch64-linux-gnu']

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
"""


@pytest.fixture(scope="module")
def arm_launcher():
    """The path of a script that runs the cross-compiled orrery-render under QEMU."""
    sysroot, build_directory = os.environ["ORRERY_SYSROOT"], Path(os.environ["ORRERY_BUILD"])
    (build_directory / "arm.ini").write_text(CROSS_FILE.format(root=sysroot))
    program = build_tool("arm", "--cross-file", build_directory / "arm.ini", "-Dwerror=true", "-Ddebug=false")
    launcher = build_directory / "render-on-arm"
    launcher.write_text(f'#!/bin/sh\nexec qemu-aarch64 -L "{sysroot}" "{program}" "$@"\n')
    launcher.chmod(0o755)
    return launcher


@pytest.mark.parametrize("effect", cases.EFFECTS)
def test_aarch64_output_equals_the_native_output(arm_launcher, effect):
    for arguments, expected in cases.render_random_jobs(effect, 6):
        assert hash_outputs(effect, arguments, program=arm_launcher) == expected, arguments
