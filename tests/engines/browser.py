"""Headless Chromium, controlled over its DevTools pipe. It can connect only to the loopback address."""

import base64
import io
import itertools
import json
import os
import select
import subprocess

from tests import render_harness as harness

TIMEOUT_SECONDS = 60
CHROMIUM_FLAGS = [
    "--headless",
    "--no-sandbox",  # the sandbox cannot start as root or inside another sandbox
    "--remote-debugging-pipe",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def decode_data_url(data_url):
    """Returns the RGBA pixels of a base64 image, with or without a data URL prefix."""
    return harness.load_image(io.BytesIO(base64.b64decode(data_url.rpartition(",")[2])))


class Browser:
    """A Chromium process with one tab."""

    def __init__(self, profile_directory):
        # Chromium reads requests from file descriptor 3 and writes responses to 4.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null', "-", *CHROMIUM_FLAGS]
        self.process = subprocess.Popen(
            [*command, f"--user-data-dir={profile_directory}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self.request_ids, self.read_buffer, self.events, self.session = itertools.count(1), b"", [], {}
        target = self.send_command("Target.createTarget", url="about:blank")
        self.session = self.send_command("Target.attachToTarget", **target, flatten=True)
        self.send_command("Page.enable")
        self.send_command("Runtime.enable")

    def _receive_message(self):
        """Reads one NUL-terminated JSON message, appends it to self.events and returns it."""
        while b"\0" not in self.read_buffer:
            assert select.select([self.process.stdout], [], [], TIMEOUT_SECONDS)[0], (
                f"timed out after {TIMEOUT_SECONDS} s waiting for Chromium: {self.list_console_errors()}"
            )
            chunk = os.read(self.process.stdout.fileno(), 1 << 20)
            assert chunk, "Chromium closed its pipe"
            self.read_buffer += chunk
        text, _, self.read_buffer = self.read_buffer.partition(b"\0")
        self.events.append(json.loads(text))
        return self.events[-1]

    def send_command(self, method, **params):
        """Calls a DevTools protocol method and returns its result."""
        request = {"id": next(self.request_ids), "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (response := self._receive_message()).get("id") != request["id"]:
            pass
        assert "error" not in response and "exceptionDetails" not in response["result"], (
            response,
            self.list_console_errors(),
        )
        return response["result"]

    def open_url(self, url):
        """Navigates to url and waits for the load event."""
        self.events.clear()
        self.send_command("Page.navigate", url=url)
        while not any(event.get("method") == "Page.loadEventFired" for event in self.events):
            self._receive_message()

    def evaluate(self, expression):
        """Returns the value of a JavaScript expression, after awaiting it if it is a promise."""
        response = self.send_command(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        return response["result"].get("value")

    def list_console_errors(self):
        """Returns the exceptions, console errors and console warnings since the last open_url()."""
        return [
            event["params"]
            for event in self.events
            if event.get("method") == "Runtime.exceptionThrown"
            or event.get("params", {}).get("type") in ("error", "warning")
        ]

    def close(self):
        self.process.stdin.close()
        try:
            self.process.wait(10)
        finally:
            self.process.kill()
            self.process.stdout.close()
