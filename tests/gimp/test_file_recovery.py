"""Recovery of an export that is killed, fails or runs concurrently with another while it commits its
files."""

import itertools
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import render_harness as harness
from tests.build_helpers import build_preload_environment
from tests.gimp.session import Session
from tests.gimp.sheet_helpers import export_sheet, read_directory

TIMEOUT_SECONDS = 100
# Exporting NEW_EXPORT over OLD_EXPORT replaces, creates and removes files.
OLD_EXPORT = {"page_count": 2, "metadata": "godot"}
NEW_EXPORT = {"page_count": 3}


@pytest.fixture(scope="module")
def control_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("faults")


@pytest.fixture(scope="module")
def faulty_environment(control_directory):
    environment = build_preload_environment("interrupt-file-calls", control_directory)
    return environment | {"FAULT_DIRECTORY": str(control_directory)}


@pytest.fixture(scope="module")
def faulty_gimp(faulty_environment):
    with Session(faulty_environment) as session:
        yield session


@pytest.fixture
def directory(control_directory):
    path = control_directory / "sheets"
    path.mkdir()
    yield path
    shutil.rmtree(path)


def restore_directory(directory, files):
    for path in directory.iterdir():
        path.unlink()
    for name, data in files.items():
        (directory / name).write_bytes(data)


def export_to_empty_directory(gimp, directory, **arguments):
    restore_directory(directory, {})
    gimp(export_sheet, directory / "a.png", **arguments)
    return read_directory(directory)


def export_with_fault(gimp, directory, command, **arguments):
    """Exports with a fault command of interrupt-file-calls.c, and returns whether the export succeeded."""
    (directory.parent / "fault").write_text(command)
    try:
        gimp(export_sheet, directory / "a.png", **arguments)
    except harness.EffectError:
        return False
    finally:
        (directory.parent / "fault").unlink(missing_ok=True)
    return True


def trigger_recovery(gimp, directory):
    """Runs an export that is rejected and writes nothing, so that directory shows the result of recovery
    alone."""
    (directory / "a.json").mkdir()
    with pytest.raises(harness.EffectError, match="a.json"):
        gimp(export_sheet, directory / "a.png", metadata="pixi")
    (directory / "a.json").rmdir()


def find_mixed_state(gimp, directory, old):
    """Leaves the directory with the new pages, but uncommitted. Returns the index of that fault."""
    for index in itertools.count():
        restore_directory(directory, old)
        assert not export_with_fault(gimp, directory, f"k{index}", **NEW_EXPORT)
        if (directory / "a-3.png").exists():
            return index


def wait_until(predicate, description):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not predicate():
        assert time.monotonic() < deadline, f"timed out after {TIMEOUT_SECONDS} s waiting for {description}"
        time.sleep(0.01)


def test_the_next_run_recovers_from_a_kill_at_any_step(faulty_gimp, directory):
    new, old = (
        export_to_empty_directory(faulty_gimp, directory, **arguments)
        for arguments in (NEW_EXPORT, OLD_EXPORT)
    )
    outcomes = []
    for index in itertools.count():
        restore_directory(directory, old)
        if export_with_fault(faulty_gimp, directory, f"k{index}", **NEW_EXPORT):
            break
        trigger_recovery(faulty_gimp, directory)
        assert read_directory(directory) in (old, new), index
        outcomes.append(read_directory(directory) == new)
    assert outcomes == sorted(outcomes) and set(outcomes) == {False, True}


def test_recovery_can_itself_be_killed(faulty_gimp, directory):
    new, old = (
        export_to_empty_directory(faulty_gimp, directory, **arguments)
        for arguments in (NEW_EXPORT, OLD_EXPORT)
    )
    find_mixed_state(faulty_gimp, directory, old)
    mixed = read_directory(directory)
    for index in range(0, 16, 3):
        restore_directory(directory, mixed)
        assert not export_with_fault(faulty_gimp, directory, f"k{index}", **NEW_EXPORT)
        faulty_gimp(export_sheet, directory / "a.png", **NEW_EXPORT)
        assert read_directory(directory) == new, index


def test_recovery_keeps_files_that_were_edited_after_the_kill(faulty_gimp, directory):
    old = export_to_empty_directory(faulty_gimp, directory, **OLD_EXPORT)
    find_mixed_state(faulty_gimp, directory, old)
    edited = dict.fromkeys(["a-2.png", "a-3.png"], b"edited")
    for name, data in edited.items():
        (directory / name).write_bytes(data)
    trigger_recovery(faulty_gimp, directory)
    assert read_directory(directory) == old | edited


def test_a_failed_rename_is_rolled_back(faulty_gimp, directory):
    old = export_to_empty_directory(faulty_gimp, directory, **OLD_EXPORT)
    index = find_mixed_state(faulty_gimp, directory, old)
    restore_directory(directory, old)
    assert not export_with_fault(faulty_gimp, directory, f"e{index}", **NEW_EXPORT)
    assert read_directory(directory) == old


def test_concurrent_runs_are_serialized(faulty_gimp, faulty_environment, directory):
    paused, blocked = directory.parent / "paused", directory.parent / "blocked"
    expected = export_to_empty_directory(faulty_gimp, directory, page_count=4, metadata="pixi")
    old = export_to_empty_directory(faulty_gimp, directory, **OLD_EXPORT)
    index = find_mixed_state(faulty_gimp, directory, old) - 1
    restore_directory(directory, old)
    with Session(faulty_environment) as second_gimp, ThreadPoolExecutor() as pool:
        first = pool.submit(export_with_fault, faulty_gimp, directory, f"p{index}", **NEW_EXPORT)
        try:
            wait_until(paused.exists, "the first run to pause")
            (directory.parent / "fault").unlink()
            second = pool.submit(second_gimp, export_sheet, directory / "a.png", 4, metadata="pixi")
            wait_until(lambda: blocked.exists() or second.done(), "the second run to block or finish")
        finally:
            paused.unlink(missing_ok=True)
        assert first.result()
        second.result()
    assert read_directory(directory) == expected
