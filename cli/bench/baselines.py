"""What Precedent is measured against: SQLite FTS5 over the same text, ripgrep, and a JVM that prints one line."""
import json
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

from harness import LAUNCHER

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
    seconds = time.perf_counter() - start
    database.close()
    (scratch / "baseline.db").unlink()
    return seconds


def one_line_jvm(scratch: Path) -> list[str]:
    """A program that prints one line, on the Java that the launcher would choose."""
    script = f'. "{LAUNCHER.parent}/lib/java.sh"; find_java javac && echo "$java_home/bin"'
    tools = Path(subprocess.check_output(["bash", "-c", script], text=True).strip())
    (scratch / "Line.java").write_text('class Line { public static void main(String[] a) { System.out.println("line"); } }')
    subprocess.run([tools / "javac", scratch / "Line.java"], check=True)
    return [str(tools / "java"), "-cp", str(scratch), "Line"]


def ripgrep(home: Path, literal: str) -> list[str]:
    """Its fastest form: it only names the files that hold a literal."""
    if not shutil.which("rg"):
        sys.exit("The baselines need ripgrep. Install it (apt install ripgrep, or brew install ripgrep).")
    return ["rg", "--no-config", "-uuu", "-lF", literal, str(home)]
