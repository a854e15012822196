"""How long each kind of hook takes through the launcher, with a server."""
import json
import random
import subprocess
import time
import uuid
from pathlib import Path

from harness import LAUNCHER, linked_copy, report, spread
from server import DefaultStore

SAMPLES = 100


def payloads(store: DefaultStore) -> dict[str, list[dict]]:
    """Real prompts, errors and files, each in its own project."""
    def sample(*filters: str) -> list[dict]:
        hits = json.loads(store.run("search", "--json", "--limit", "1500", *filters))["hits"]
        return random.Random(1).choices([hit for hit in hits if hit["project"]], k=SAMPLES)

    prompts = sample("--role", "user", "--kind", "interactive")
    return {
        "start": [{"hook_event_name": "SessionStart", "cwd": hit["project"]} for hit in prompts],
        "prompt": [{"hook_event_name": "UserPromptSubmit", "cwd": hit["project"], "prompt": hit["text"]} for hit in prompts],
        "failure": [{"hook_event_name": "PostToolUseFailure", "cwd": hit["project"], "tool_name": "Bash", "error": hit["text"]}
                    for hit in sample("--role", "tool_result", "--tool", "shell", "--failed")],
        "edit": [{"hook_event_name": "PreToolUse", "cwd": hit["project"], "tool_name": "Edit", "tool_input": {"file_path": hit["text"].split()[0]}}
                 for hit in sample("--role", "tool_call", "--tool", "edit", "--agent", "claude")],
    }


def hooks(home: Path, scratch: Path) -> None:
    store = DefaultStore(linked_copy(home, scratch / "home"))
    store.run("sync")
    try:
        measure(store)
    finally:
        store.run("stop")


def measure(store: DefaultStore) -> None:
    kinds = payloads(store)
    store.run("stop")
    store.run("sessions")
    time.sleep(12)
    times, answered = {kind: [] for kind in kinds}, dict.fromkeys(kinds, 0)
    for number in range(SAMPLES):
        for kind, samples in kinds.items():
            payload = json.dumps(samples[number] | {"session_id": str(uuid.uuid4())})
            start = time.perf_counter()
            done = subprocess.run([LAUNCHER, "hook", "claude"], input=payload, env=store.environment, capture_output=True, text=True, check=True)
            times[kind].append(time.perf_counter() - start)
            answered[kind] += bool(done.stdout)
    for kind in kinds:
        report(f"hook: {kind}", f"{spread(times[kind])}; {answered[kind]} answered")
