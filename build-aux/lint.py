"""Runs the linters, or with --format the formatters, on the given files or on the whole tree."""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE_ROOT = Path(__file__).resolve().parent.parent
SOURCE_DIRECTORIES = [".ci", "build-aux", "common", "data", "docs", "plugins", "tests"]
RUFF = ["node", "build-aux/ruff.js"]
# The one kernel that clang-tidy checks for every instruction set.
EVERY_ISA = "texture/texture-2d.c"


def list_all_files() -> list[Path]:
    return sorted(
        path.relative_to(SOURCE_ROOT)
        for directory in SOURCE_DIRECTORIES
        for path in (SOURCE_ROOT / directory).rglob("*")
        if path.is_file()
    )


def is_shell_script(path: Path) -> bool:
    return path.suffix == ".sh" or (not path.suffix and path.read_bytes().split(b"\n")[0].endswith(b"sh"))


def filter_by_suffix(files: list[Path], *suffixes: str) -> list[str]:
    return [str(path) for path in files if path.suffix in suffixes]


def make_command(command: list[str], files: list[str]) -> list[list[str]]:
    """Returns a list of `command` with `files` appended, or an empty list if there are no files."""
    return [command + files] if files else []


def make_tidy_commands(files: list[str], scratch: Path) -> list[list[str]]:
    """Returns a clang-tidy command for each file, and writes their compilation database to `scratch`.

    A kernel is checked for its first instruction set only, since parsing the wider intrinsics' headers
    dominates the time. Checking EVERY_ISA for all of them covers every branch of simd/vector.h.
    """
    entries = json.loads((Path(os.environ["ORRERY_BUILD"]) / "compile_commands.json").read_text())
    first_entries = {entry["file"]: entry for entry in reversed(entries)}
    selected = [
        entry
        for entry in entries
        if entry is first_entries[entry["file"]] or entry["file"].endswith(EVERY_ISA)
    ]
    for entry in selected:  # clang cannot read GCC's precompiled headers
        entry["command"] = re.sub(r"-fpch-preprocess -include \S+", "", entry["command"])
    (scratch / "compile_commands.json").write_text(json.dumps(selected))
    tidy = ["clang-tidy-22", "--quiet", "-p", str(scratch), "--extra-arg=-Wno-unknown-warning-option"]
    # The analyzer's default depth takes minutes on inlined vector code.
    tidy += [f"--extra-arg={word}" for word in ("-Xclang", "-analyzer-config", "-Xclang", "max-nodes=40000")]
    return [[*tidy, file] for file in files]


def make_lint_commands(files: list[Path], scratch: Path) -> list[list[str]]:
    typed_files = [file for file in filter_by_suffix(files, ".py") if not file.startswith("tests/")]
    return [
        *make_command(["clang-format-22", "--dry-run", "--Werror"], filter_by_suffix(files, ".c", ".h")),
        *make_command(
            ["shellcheck", "--external-sources"], [str(path) for path in files if is_shell_script(path)]
        ),
        *make_command(RUFF, filter_by_suffix(files, ".py")),
        *make_command(["mypy", "--config-file", "pyproject.toml"], typed_files),
        *make_tidy_commands(filter_by_suffix(files, ".c"), scratch),
    ]


def make_format_commands(files: list[Path]) -> list[list[str]]:
    return [
        *make_command(["clang-format-22", "-i"], filter_by_suffix(files, ".c", ".h")),
        *make_command([*RUFF, "--format"], filter_by_suffix(files, ".py")),
    ]


def run_command(command: list[str]) -> bool:
    """Returns whether `command` succeeded, and prints its output if it did not."""
    result = subprocess.run(command, cwd=SOURCE_ROOT, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main(arguments: list[str]) -> int:
    files = [Path(argument) for argument in arguments if argument != "--format"] or list_all_files()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        commands = (
            make_format_commands(files)
            if "--format" in arguments
            else make_lint_commands(files, Path(scratch))
        )
        return 0 if all(list(pool.map(run_command, commands))) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
