"""Runs real GIMP for tests and benchmarks: a persistent process for Python, or a new one for Script-Fu."""

import marshal
import os
import pickle
import select
import signal
import subprocess
import tempfile
from pathlib import Path

from tests.render_harness import SOURCE_ROOT

TIMEOUT_SECONDS = 120
CONSOLE_COMMAND = ("gimp-console", "--no-interface", "--quit")


def run_script_fu(script, env=None):
    """Runs script in a new GIMP process, and returns the CompletedProcess with its output as text."""
    command = [
        *CONSOLE_COMMAND,
        "--no-fonts",
        "--batch-interpreter=plug-in-script-fu-eval",
        "--batch",
        script,
    ]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, env=os.environ | (env or {})
    )


def _serialize_function(function):
    """Returns function as picklable parts, since pickle itself supports only top-level functions."""
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    return function.__module__, marshal.dumps(function.__code__), function.__defaults__, closure


class Session:
    """`session(function, *arguments)` runs function inside GIMP and returns its result or re-raises its
    error.

    Arguments, captured variables and the result must be picklable. Images are deleted after each call. GIMP
    starts at the first call, and again after a crash. prefix is a wrapper command, such as taskset.
    """

    def __init__(self, env=None, prefix=(), program=CONSOLE_COMMAND):
        self.env = os.environ | (env or {})
        self.command = [*prefix, *program]
        self.process = None
        self.log_output = ""  # stdout and stderr of GIMP and its plug-ins during the last call

    def _start(self):
        self.temp_directory = tempfile.TemporaryDirectory()
        requests, responses, log = (
            Path(self.temp_directory.name, name) for name in ("requests", "responses", "log")
        )
        os.mkfifo(requests)
        os.mkfifo(responses)
        # O_RDWR keeps open() from blocking if GIMP fails to start.
        self.requests = os.fdopen(os.open(requests, os.O_RDWR), "wb")
        self.responses = os.fdopen(os.open(responses, os.O_RDWR), "rb")
        script = (
            f"import sys; sys.path.insert(0, {str(SOURCE_ROOT)!r}); from tests.gimp.server import serve; "
        )
        script += f"serve({str(requests)!r}, {str(responses)!r}, {'--no-interface' not in self.command})"
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, "--batch-interpreter=python-fu-eval", "--batch", script],
                stdout=output,
                stderr=output,
                env=self.env | {"OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,
            )
        self.log = log.open(errors="replace")
        self(lambda: None)

    def _wait_for_response(self):
        for _ in range(TIMEOUT_SECONDS * 10):
            if select.select([self.responses], [], [], 0.1)[0]:
                return pickle.load(self.responses)
            if self.process.poll() is not None:
                break
        output = self.log.read()
        self.close(timeout_seconds=0)
        raise RuntimeError(f"GIMP exited, or did not respond within {TIMEOUT_SECONDS} s:\n{output}")

    def __call__(self, function, /, *arguments, **keyword_arguments):
        if self.process is None:
            self._start()
        pickle.dump(
            pickle.dumps((_serialize_function(function), arguments, keyword_arguments)), self.requests
        )
        self.requests.flush()
        result, error = self._wait_for_response()
        self.log_output = self.log.read()
        if error:
            error.add_note(self.log_output)
            raise error
        return result

    def close(self, timeout_seconds=10):
        """Ends GIMP, and kills its process group if it is still running after timeout_seconds."""
        if self.process is None:
            return
        self.requests.close()
        try:
            self.process.wait(timeout_seconds)
        except subprocess.TimeoutExpired:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self.responses.close()
        self.log.close()
        self.temp_directory.cleanup()
        self.process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def create_memory_limited_session(limit_bytes):
    """A Session whose plug-in has a memory limit. Thread stacks count toward it, so it gets two cores."""
    wrapper = {
        "GIMP_PLUGIN_DEBUG_WRAP": "orrery,run",
        "GIMP_PLUGIN_DEBUG_WRAPPER": f"prlimit --data={limit_bytes}",
    }
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:2]))
    return Session(wrapper, prefix=["taskset", "-c", cores])
