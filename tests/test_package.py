"""The release archive, packaged from the current build, and its installer."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests import installed
from tests import render_harness as harness

FLATPAK_MODULE = ".var/app/org.gimp.GIMP/data/gegl-0.4/plug-ins/orrery.so"
NATIVE_MODULE = ".local/share/gegl-0.4/plug-ins/orrery.so"
SNAP_HOME = "snap/gimp/current"
MAX_GLIBC_VERSION = (2, 35)  # as docs/install.md says
# A stub for GIMP or `flatpak run`: it prints its version for --version, and otherwise creates its profile.
FAKE_GIMP = """#!/bin/sh
case $* in
  *--version) echo "GNU Image Manipulation Program version {0}.4" ;;
  *) mkdir -p "${{XDG_CONFIG_HOME:-$HOME/.config}}/GIMP/{0}/brushes" ;;
esac
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """The directory of the unpacked archive."""
    output_directory, download_directory = (
        tmp_path_factory.mktemp("out"),
        tmp_path_factory.mktemp("Meine Downloads"),
    )
    path = subprocess.check_output(
        [harness.SOURCE_ROOT / "build-aux/package", os.environ["ORRERY_BUILD"], output_directory], text=True
    )
    subprocess.check_call(["tar", "-xf", path.strip(), "-C", download_directory])
    (directory,) = download_directory.iterdir()
    return directory


class FakeSystem:
    """An empty home directory, and a PATH that has only the basic POSIX utilities."""

    def __init__(self, directory, archive):
        self.home, self.bin_directory, self.installer = (
            directory / "Größe 惑星",
            directory / "bin",
            archive / "install.sh",
        )
        self.home.mkdir()
        self.bin_directory.mkdir()
        for name in ("cat", "chmod", "cp", "dirname", "mkdir", "mv", "rm", "sed", "sh"):
            (self.bin_directory / name).symlink_to(shutil.which(name))

    def add_script(self, program, script):
        (self.bin_directory / program).write_text(script)
        (self.bin_directory / program).chmod(0o755)

    def add_fake_gimp(self, program, version):
        self.add_script(program, FAKE_GIMP.format(version))

    def add_bundle(self, program, setup):
        """Adds a launcher that runs the shell commands in setup, and then the real GIMP."""
        self.add_script(program, f'#!/bin/sh\nexport PATH={os.defpath}\n{setup}\nexec gimp-console "$@"\n')

    def read_files(self):
        return {name: (self.home / name).read_bytes() for name in self.list_files()}

    def run_installer(self, *arguments, expected_status=0, **variables):
        """Runs the installer with variables added to its environment, and returns its stdout and stderr."""
        env = {"HOME": self.home, "PATH": str(self.bin_directory)} | variables
        process = subprocess.run(["sh", self.installer, *arguments], env=env, capture_output=True, text=True)
        assert process.returncode == expected_status, process.stderr
        return process.stdout + process.stderr

    def list_files(self, pattern="*"):
        """Returns the relative paths of the files under the home directory that match pattern."""
        return {str(path.relative_to(self.home)) for path in self.home.rglob(pattern) if path.is_file()}


@pytest.fixture
def machine(tmp_path, archive):
    return FakeSystem(tmp_path, archive)


def test_installed_plug_in_works_without_an_existing_profile(archive, tmp_path):
    with installed.use_home_directory(tmp_path):
        subprocess.run(["sh", archive / "install.sh"], check=True)
        installed.check_batch_mode(tmp_path)


def test_installs_for_both_native_and_flatpak_gimp(machine):
    machine.add_fake_gimp("gimp", "3.0")
    machine.add_fake_gimp("flatpak", "3.2")
    (machine.home / ".config/GIMP/2.10").mkdir(parents=True)
    output = machine.run_installer()
    plug_ins = {f".config/GIMP/{version}/plug-ins/orrery/orrery" for version in ("3.0", "3.2")}
    assert machine.list_files("orrery") == plug_ins
    assert machine.list_files("*.so") == {NATIVE_MODULE, FLATPAK_MODULE}
    assert machine.list_files("planet.html") == {
        str(Path(path).with_name("help") / "effects/planet.html") for path in plug_ins
    }
    for path in (NATIVE_MODULE, FLATPAK_MODULE, *(Path(path).parent for path in plug_ins)):
        assert f"{machine.home / path}\n" in output
    assert (machine.home / ".config/GIMP/3.2/brushes").is_dir(), (
        "the installer must run GIMP to create the profile"
    )


def test_installs_only_for_flatpak_if_native_gimp_is_2_10(machine):
    machine.add_fake_gimp("gimp", "2.10")
    machine.add_fake_gimp("flatpak", "3.0")
    machine.run_installer()
    assert machine.list_files("*.so") == {FLATPAK_MODULE}


def test_install_directories_follow_the_environment_variables(machine):
    machine.add_fake_gimp("gimp-console", "3.2")
    machine.run_installer(XDG_CONFIG_HOME=machine.home / "c", XDG_DATA_HOME=machine.home / "d")
    assert machine.list_files("orrery") == {"c/GIMP/3.2/plug-ins/orrery/orrery"}
    assert machine.list_files("*.so") == {"d/gegl-0.4/plug-ins/orrery.so"}
    (machine.home / "portable").mkdir()
    machine.run_installer(GIMP3_DIRECTORY="portable")
    assert machine.list_files("orrery") == {
        "c/GIMP/3.2/plug-ins/orrery/orrery",
        "portable/plug-ins/orrery/orrery",
    }


def test_without_gimp_3_nothing_is_written(machine):
    machine.add_fake_gimp("gimp", "2.10")
    assert "Install GIMP 3.0 or later" in machine.run_installer(expected_status=1)
    assert not list(machine.home.iterdir())


def test_upgrade_and_uninstall_preserve_user_files(machine):
    profile = machine.home / ".config/GIMP/3.0"
    for path in (profile / "orrery/presets/planet/mine.preset", profile / "plug-ins/other/other"):
        path.parent.mkdir(parents=True)
        path.touch()
    before = machine.list_files()
    machine.run_installer()
    installed_files = machine.list_files()
    (profile / "plug-ins/orrery/presets/planet/withdrawn.preset").touch()
    machine.run_installer()
    assert machine.list_files() == installed_files

    machine.installer = profile / "plug-ins/orrery/install.sh"
    assert "Unpack the whole archive" in machine.run_installer(expected_status=1)
    assert "kept your presets" in machine.run_installer("--uninstall")
    assert machine.list_files() == before


def test_a_failed_upgrade_keeps_the_old_version(machine):
    machine.add_fake_gimp("gimp", "3.0")
    machine.run_installer()
    before = machine.list_files()
    (machine.bin_directory / "cp").unlink()
    (machine.bin_directory / "cp").write_text('#!/bin/sh\nmkdir "$3"; echo half >"$3/orrery"; exit 1')
    (machine.bin_directory / "cp").chmod(0o755)
    assert "the disk has room" in machine.run_installer(expected_status=1)
    assert machine.list_files() == before


def copy_with_broken_import(archive, directory, binary, name):
    """Returns the installer of a copy of archive, whose binary imports a misspelled symbol or library."""
    copy = shutil.copytree(archive, directory / "broken")
    data = (copy / binary).read_bytes()
    assert name.encode() in data
    (copy / binary).write_bytes(data.replace(name.encode(), name[:-1].encode() + b"X"))
    return copy / "install.sh"


@pytest.mark.parametrize("is_upgrade", [False, True])
@pytest.mark.parametrize(
    ("binary", "name"),
    [
        ("plug-in/orrery", "g_key_file_new"),
        ("plug-in/orrery", "libgimpui-3.0.so.0"),
        ("module/orrery.so", "g_module_make_resident"),
    ],
)
def test_a_binary_that_does_not_load_is_not_installed(machine, archive, tmp_path, binary, name, is_upgrade):
    machine.add_fake_gimp("gimp", "3.0")
    if is_upgrade:
        machine.run_installer()
    expected_files = machine.read_files()
    machine.installer = copy_with_broken_import(archive, tmp_path, binary, name)
    output = machine.run_installer(expected_status=1)
    assert name[:-1] + "X" in output and "build Orrery from source" in output and "installed" not in output
    assert machine.read_files() == expected_files


@pytest.mark.parametrize("sets_gegl_path", [False, True])
def test_appimage_is_checked_by_running_it(machine, sets_gegl_path):
    setup = "export GEGL_PATH=$(pkg-config --variable=pluginsdir gegl-0.4)" if sets_gegl_path else ""
    machine.add_bundle("GIMP.AppImage", setup)
    output = machine.run_installer("--appimage", machine.bin_directory / "GIMP.AppImage")
    assert "Orrery is installed (AppImage)" in output
    assert ("Keep editable is unavailable" in output) == sets_gegl_path


def test_an_appimage_that_cannot_load_the_plug_in_is_reported(machine, archive, tmp_path):
    machine.add_bundle("GIMP.AppImage", "")
    machine.installer = copy_with_broken_import(archive, tmp_path, "plug-in/orrery", "libgimpui-3.0.so.0")
    output = machine.run_installer("--appimage", machine.bin_directory / "GIMP.AppImage", expected_status=1)
    assert "libgimpui-3.0.so.X" in output and "from GIMP 3.2 on" in output
    assert not machine.list_files("orrery*")


def test_the_snap_gets_the_module_in_its_own_data_directory(machine):
    machine.add_bundle(
        "snap",
        f"""shift 2
        export SNAP=/ SNAP_REAL_HOME="$HOME" XDG_CONFIG_HOME="$HOME/{SNAP_HOME}/.config"
        export XDG_DATA_HOME="$HOME/{SNAP_HOME}/.local/share"
        mkdir -p "$XDG_CONFIG_HOME" "$XDG_DATA_HOME\"""",
    )
    output = machine.run_installer()
    assert "Orrery is installed (Snap)" in output and "unavailable" not in output
    assert machine.list_files("*.so") == {f"{SNAP_HOME}/{NATIVE_MODULE}"}
    machine.run_installer("--uninstall")
    assert not machine.list_files("orrery*")


def test_each_gimp_that_cannot_load_the_plug_in_is_reported(machine):
    machine.add_fake_gimp("gimp", "3.2")
    machine.add_script("snap", FAKE_GIMP.format("3.2").replace("  *) ", "  *--batch*) exit 70 ;;\n  *) "))
    output = machine.run_installer()
    assert "does not load in GIMP (Snap)" in output and "Orrery is installed (native)" in output


@pytest.mark.parametrize("binary", ["plug-in/orrery", "module/orrery.so"])
def test_binaries_link_only_libraries_that_gimp_provides(archive, binary):
    headers = subprocess.check_output(["objdump", "-p", archive / binary], text=True)
    gimp_libraries = subprocess.check_output(["ldd", shutil.which("gimp")], text=True)
    needed = re.findall(r"NEEDED +(\S+)", headers)
    # Plug-ins get these two from GIMP, which does not link them itself.
    assert needed and {name for name in needed if name not in gimp_libraries} <= {
        "libgimp-3.0.so.0",
        "libgimpui-3.0.so.0",
    }
    assert "RUNPATH" not in headers and "RPATH" not in headers
    assert max((2, int(minor)) for minor in re.findall(r"GLIBC_2\.(\d+)", headers)) <= MAX_GLIBC_VERSION


def test_appstream_metadata_validates(archive):
    (metadata,) = archive.glob("*.metainfo.xml")
    # The project has no address to give as its home page.
    command = ["appstreamcli", "validate", "--no-net", "--override=url-homepage-missing=info", metadata]
    process = subprocess.run(command, capture_output=True, text=True)
    assert process.returncode == 0, process.stdout + process.stderr
    assert f'<release version="{archive.name.split("-")[1]}"' in metadata.read_text()
