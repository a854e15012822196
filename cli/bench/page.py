"""The web page in a real browser: from the last key to the results, and a very long session."""
import contextlib
import json
import random
import subprocess
import time
import uuid
from pathlib import Path

from browser import Browser, chromium
from harness import Precedent, linked_copy, new_transcript, report, spread

TYPED = {
    "keywords": ["goreleaser gentoo", "the test", "config", "retry backoff", "sqlite migration", "flaky test timeout",
                 '"not found"', "worktree cleanup", "release notes version", "lint error import", "memory leak", "docker build cache"],
    "questions": ["why did we stop setting the checkpoint interval in the config?", "what did we decide about the schema?",
                  "how was the failing build fixed?", "which library parses the markdown?"],
}
ROUNDS = 2
KEY_PAUSE_MS = 120
SETTLE_SECONDS = 10
LINES = 200_000
OPENINGS = 10
SCROLL_PIXELS = 100

CLEAR = """
    while (document.querySelector('#content[aria-busy=false]') === null) await frame();
    const content = document.getElementById('content');
    addEventListener('input', (event) => { window.typed = event.timeStamp; window.shown = undefined; }, true);
    new MutationObserver(async () => {
        const typed = window.typed;
        await frame();
        if (content.ariaBusy === 'false' && typed === window.typed) window.shown ??= performance.now();
    }).observe(content, { attributes: true });
"""
RESULTS = """
    while (window.shown === undefined) await new Promise((resolve) => setTimeout(resolve, 200));
    return document.querySelector('#content mark') && (window.shown - window.typed) / 1000;
"""
OPENED = """
    while (!document.querySelector('.target')) await frame();
    await frame();
    return performance.now() / 1000;
"""
SCROLLED = f"""
    const frames = [];
    let stalls = 0;
    for (let last = performance.now(); frames.length < 600; last += frames.at(-1) * 1000) {{
        const before = scrollY;
        scrollBy(0, frames.length < 300 ? {SCROLL_PIXELS} : -{SCROLL_PIXELS});
        stalls += scrollY === before;
        await new Promise(requestAnimationFrame);
        frames.push((performance.now() - last) / 1000);
    }}
    return [frames, stalls];
"""


@contextlib.contextmanager
def serving(precedent: Precedent):
    process = subprocess.Popen(precedent.command("ui", "--no-open"), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        address = process.stdout.readline().strip()
        time.sleep(SETTLE_SECONDS)
        yield address
    finally:
        process.terminate()
        process.wait()


def write_long_session(transcript: Path) -> None:
    """Each exchange is a prompt, four calls with their results, and a reply."""
    with transcript.open("w") as out:
        for line in range(LINES):
            text = " ".join(f"term{random.randrange(5000)}" for _ in range(40))
            if line % 10 == 0:
                role, block = "user", {"type": "text", "text": text}
            elif line % 10 == 9:
                role, block = "assistant", {"type": "text", "text": f"**Done.** {text}\n\n```js\nconst line = {line};\n```"}
            elif line % 2:
                role, block = "assistant", {"type": "tool_use", "id": f"call{line}", "name": "Bash", "input": {"command": f"make step{line}"}}
            else:
                role, block = "user", {"type": "tool_result", "tool_use_id": f"call{line - 1}", "content": text}
            record = {"type": role, "uuid": str(uuid.uuid4()), "cwd": "/bench", "timestamp": "2026-01-01T00:00:00Z"}
            out.write(json.dumps({**record, "message": {"role": role, "content": [block]}}) + "\n")


def typing(browser: Browser, address: str) -> None:
    for kind, queries in TYPED.items():
        seconds = []
        for query in queries * ROUNDS:
            browser.open(address)
            browser.run(CLEAR)
            browser.type(query, KEY_PAUSE_MS)
            if (waited := browser.run(RESULTS)) is None:
                raise RuntimeError(f"nothing was found for {query}")
            seconds.append(waited)
        report(f"last key to results, {kind}", spread(seconds))


def long_session(browser: Browser, address: str, key: str) -> None:
    seconds = []
    for _ in range(OPENINGS):
        browser.open(f"{address}#/session/{key}:{random.randrange(LINES // 4, LINES * 3 // 4)}")
        seconds.append(browser.run(OPENED))
        time.sleep(1)
    report(f"loading the page at a ref of {LINES}", spread(seconds))
    frames, stalls = browser.run(SCROLLED)
    report(f"frames, scrolling {SCROLL_PIXELS} px in each", f"{spread(frames)}; {stalls} waited for steps")


def page(home: Path, scratch: Path) -> None:
    precedent = Precedent(linked_copy(home, scratch / "home"), scratch / "store")
    precedent.json("sync")
    with chromium(scratch) as browser:
        with serving(precedent) as address:
            typing(browser, address)
        transcript = new_transcript(precedent.home)
        write_long_session(transcript)
        precedent.json("sync")
        key = precedent.json("sessions", "--session", transcript.stem)["sessions"][0]["key"]
        with serving(precedent) as address:
            long_session(browser, address, key)
