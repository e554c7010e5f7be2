"""Headless Chromium, driven over the pipe of its DevTools protocol."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--remote-debugging-pipe"]
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowRight": 39, "ArrowDown": 40}


class Browser:
    """One tab. `events` holds all that it has reported since the page was opened."""

    def __init__(self) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        its_input, our_output = os.pipe()
        our_input, its_output = os.pipe()
        self.output = open(our_output, "wb")
        self.input = open(our_input, "rb", buffering=0)

        def connect() -> None:
            # Chromium reads descriptor 3 and writes to 4.
            os.dup2(0, 3)
            os.dup2(1, 4)
            os.dup2(2, 1)

        # As root, Chromium does not start with its own sandbox.
        flags = FLAGS + [f"--user-data-dir={self.profile.name}"] + (["--no-sandbox"] if os.geteuid() == 0 else [])
        self.process = subprocess.Popen(["chromium", *flags], stdin=its_input, stdout=its_output,
                                        stderr=subprocess.DEVNULL, close_fds=False, preexec_fn=connect)
        os.close(its_input)
        os.close(its_output)
        self.unread = b""
        self.events: list[Any] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(domain + ".enable")

    def close(self) -> None:
        self.output.close()
        self.process.wait(60)
        self.input.close()
        self.profile.cleanup()

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            chunk = self.input.read(1 << 20)
            if not chunk:
                raise RuntimeError("Chromium has gone")
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if message.get("method") == "Page.javascriptDialogOpening":
            raise RuntimeError("the page raised an alert")
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: Any) -> Any:
        self.output.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        self.output.flush()
        while "id" not in (message := self.receive()):
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def reported(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: Path, width: int = 1280, height: int = 800, scheme: str = "light") -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.events = []
        self.call("Page.navigate", url=page.resolve().as_uri())
        while not self.reported("Page.loadEventFired"):
            self.receive()

    def value(self, expression: str) -> Any:
        result = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in result:
            raise RuntimeError(f"{expression}: {result['result'].get('description')}")
        return result["result"].get("value")

    def press(self, *keys: str) -> None:
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                          windowsVirtualKeyCode=KEY_CODES.get(key, 0))
        self.value("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
