"""Runs build-aux/lint.py on the whole tree."""

import subprocess

from tests.render_harness import SOURCE_ROOT


def test_linters_report_no_errors():
    result = subprocess.run(["python3", SOURCE_ROOT / "build-aux/lint.py"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
