"""Drives a headless Chromium through chromedriver."""
import contextlib
import json
import os
import re
import shutil
import subprocess
import urllib.request
from pathlib import Path


class Browser:
    def __init__(self, address: str):
        self.address = address

    def send(self, path: str, body: dict | None = None, method: str = "POST"):
        request = urllib.request.Request(self.address + path, json.dumps(body or {}).encode(), method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return json.load(response)["value"]

    def open(self, address: str) -> None:
        self.send("/url", {"url": "about:blank"})
        self.send("/url", {"url": address})

    def run(self, script: str):
        """Runs the body of an async function, in which frame() waits for the next frame, and returns its result."""
        frame = "const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));"
        return self.send("/execute/sync", {"script": f"{frame} return (async () => {{ {script} }})()", "args": []})

    def type(self, text: str, pause_ms: int) -> None:
        keys = [step for key in text for step in
                ({"type": "pause", "duration": pause_ms}, {"type": "keyDown", "value": key}, {"type": "keyUp", "value": key})]
        self.send("/actions", {"actions": [{"type": "key", "id": "keys", "actions": keys}]})


@contextlib.contextmanager
def chromium(scratch: Path):
    driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True, env={**os.environ, "HOME": str(scratch)})
    try:
        port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
        flags = ["--headless", "--window-size=1280,900", "--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        options = {"binary": shutil.which("chromium"), "args": flags + (["--no-sandbox"] if os.geteuid() == 0 else [])}
        session = Browser(f"http://127.0.0.1:{port}").send("/session", {"capabilities": {"alwaysMatch": {"goog:chromeOptions": options}}})
        browser = Browser(f"http://127.0.0.1:{port}/session/{session['sessionId']}")
        try:
            yield browser
        finally:
            browser.send("", method="DELETE")
    finally:
        driver.terminate()
        driver.wait()
