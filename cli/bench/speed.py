"""The first sync, the store's size and a query in a fresh process, each beside its baseline."""
import json
import os
import sqlite3
import statistics
import subprocess
import time
from pathlib import Path

from harness import LAUNCHER, Precedent, append_prompt, linked_copy, measured, new_transcript, report, size, spread

QUERIES = {
    "rare words": ["goreleaser", "gentoo"],
    "the commonest words": ["the", "test"],
    "a phrase": ['"connection refused"'],
    "a prefix": ["config*"],
    "filters": ["error", "--agent", "codex", "--failed", "--since", "2026-01-01"],
    "a question": ["why did we stop setting the checkpoint interval in the config?"],
}
NOT_TEXT = {"type", "role", "id", "call_id", "tool_use_id", "signature", "encrypted_content", "source", "image_url"}


def texts(home: Path):
    """The text of each message, tool call and tool result of Claude Code and Codex."""
    for file in [*home.glob(".claude/projects/**/*.jsonl"), *home.glob(".codex/sessions/**/*.jsonl")]:
        with file.open("rb") as lines:
            for line in lines:
                try:
                    record = json.loads(line)
                except ValueError:
                    continue
                kind, found = record.get("type"), []
                pending = [record["payload"] if kind == "response_item" else record.get("message", {}).get("content")]
                if kind not in ("user", "assistant", "response_item") or record.get("payload", {}).get("role") == "developer":
                    continue
                while pending:
                    match pending.pop():
                        case str(text):
                            found.append(text)
                        case list(items):
                            pending += items
                        case dict(fields):
                            pending += [value for name, value in fields.items() if name not in NOT_TEXT]
                yield (" ".join(found).encode(errors="replace").decode(),)


def fts5_seconds(home: Path, scratch: Path) -> float:
    start = time.perf_counter()
    with sqlite3.connect(scratch / "baseline.db") as database:
        database.execute("create virtual table entries using fts5(text, tokenize='porter unicode61')")
        database.executemany("insert into entries values (?)", texts(home))
    return time.perf_counter() - start


def one_line_jvm(scratch: Path) -> list[str]:
    """A program that prints one line, on the Java that the launcher would choose."""
    script = f'. "{LAUNCHER.parent}/lib/java.sh"; find_java javac && echo "$java_home/bin"'
    tools = Path(subprocess.check_output(["bash", "-c", script], text=True).strip())
    (scratch / "Line.java").write_text('class Line { public static void main(String[] a) { System.out.println("line"); } }')
    subprocess.run([tools / "javac", scratch / "Line.java"], check=True)
    return [str(tools / "java"), "-cp", str(scratch), "Line"]


def speed(home: Path, scratch: Path) -> None:
    precedent = Precedent(linked_copy(home, scratch / "home"), scratch / "store")
    subprocess.run([LAUNCHER, "--version"], check=True, stdout=subprocess.DEVNULL)
    baseline = fts5_seconds(home, scratch)
    os.sync()
    seconds, megabytes = measured(precedent.command("sync"))
    report("first sync", f"{seconds:.1f} s, {seconds / baseline:.2f} x FTS5's {baseline:.1f} s; peak {megabytes:.0f} MB resident")
    report("store", f"{size(precedent.store) / size(home):.0%} of {size(home) / 1e6:.0f} MB, of which the archive is {size(precedent.store / 'archive') / size(home):.0%}")

    jvm = one_line_jvm(scratch)
    floor = [measured(jvm)[0] for _ in range(30)]
    report("JVM that prints one line", spread(floor))

    def compare(name: str, command: list[str], before=lambda: None) -> None:
        times = []
        for _ in range(9):
            before()
            times.append(measured(command)[0])
        report(name, f"{statistics.median(times) / statistics.median(floor):.1f} x that; {spread(times)}")

    for kind, words in QUERIES.items():
        compare(f"search: {kind}", precedent.command("search", *words))
    compare("sync with nothing new", precedent.command("sync"))
    transcript = new_transcript(precedent.home)
    compare("search just after an append", precedent.command("search", "goreleaser"), lambda: append_prompt(transcript, "more"))
