"""Checks an installed Precedent through its launcher, on a copy of the demo in a scratch home folder."""
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
TRANSCRIPT = ".claude/projects/-home-dev-shop/986debc2-52bc-417d-bbbf-54639bca16f4.jsonl"
WAIT_SECONDS = 120


def check(step: str, holds: object, seen: object) -> None:
    if not holds:
        sys.exit(f"FAILED {step}: {seen}")
    print(f"  ok  {step}", flush=True)


def eventually(condition: Callable[[], object]) -> object:
    end = time.monotonic() + WAIT_SECONDS
    while not (result := condition()) and time.monotonic() < end:
        time.sleep(0.5)
    return result


def run(command: list, environment: dict[str, str] | None = None, given: str = "", status: int = 0, **options) -> subprocess.CompletedProcess:
    # Wine hands stderr on to every descendant, so a pipe would stay open as long as a background server runs.
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
        done = subprocess.run(command, env=environment, input=given, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8", errors="replace",
                              timeout=600, **options)
        errors.seek(0)
        done.stderr = errors.read()
    if done.returncode != status:
        sys.exit(f"FAILED {command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


@dataclass
class Installation:
    launcher: list[str]
    environment: dict[str, str]
    home: Path
    # What comes before a command that setup has written, so that it runs here.
    prefix: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        shutil.copytree(ROOT / "fixtures/demo", self.home, dirs_exist_ok=True)

    def run(self, *arguments: str, given: str = "", status: int = 0, **variables: str) -> subprocess.CompletedProcess:
        return run([*self.launcher, *arguments], {**self.environment, "CI": "1", **variables}, given, status, cwd=self.home)

    def json(self, *arguments: str, status: int = 0) -> dict:
        return json.loads(self.run(*arguments, "--json", status=status).stdout)

    def append(self, text: str) -> None:
        with open(self.home / TRANSCRIPT, "a", encoding="utf-8", newline="\n") as transcript:
            transcript.write(json.dumps({"type": "user", "uuid": text, "cwd": "/home/dev/shop", "message": {"content": text}}) + "\n")

    def check_search_and_mcp(self) -> str:
        """Returns the line that names its Java's folder."""
        found = self.run("search", "release checklist", PRECEDENT_JAVA_OPTS="-XshowSettings:properties")
        check("a search", "5ea4b8790f:21" in found.stdout and "coverage: complete, 7 files" in found.stdout, found.stdout)
        self.check_mcp("an MCP call", [*self.launcher, "mcp"])
        return next(line for line in found.stderr.splitlines() if "java.home" in line)

    def check_mcp(self, step: str, command: list[str]) -> None:
        messages = [
            {"id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}},
            {"method": "notifications/initialized"},
            {"id": 2, "method": "tools/call", "params": {"name": "search", "arguments": {"query": "làm tròn thuế"}}}]
        with subprocess.Popen(command, env={**self.environment, "CI": "1"}, cwd=self.home, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
            server.stdin.write("".join(json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False) + "\n" for message in messages))
            server.stdin.flush()
            answer = next((reply for reply in map(json.loads, server.stdout) if reply.get("id") == 2), None)
        check(step, "Làm tròn thuế trên hóa đơn" in str(answer) and server.returncode == 0, answer)

    def check_the_rest(self) -> None:
        self.check_arguments()
        self.check_watch()
        self.check_background_server()
        self.check_backup()
        self.check_setup()

    def check_arguments(self) -> None:
        welcome = self.run().stdout
        check("no arguments say what was found", "Claude Code" in welcome, welcome)
        words = self.json("search", "資料 a&b", "thuế")
        check("arguments arrive as typed", "資料" in str(words["missing_words"]) and "thuế" in words["hits"][0]["text"].lower(), words)
        phrase = self.json("search", '"release checklist" (gateway)')
        check("so do quotes and brackets", phrase["total"] == 2, phrase)
        pattern = self.run("grep", ".*", "--limit", "1").stdout
        check("a wildcard is not expanded", "coverage: complete" in pattern, pattern)

    def check_watch(self) -> None:
        self.append("zqsynced")
        synced = self.run("sync").stdout
        check("sync reads an append", self.json("search", "zqsynced", "--no-sync")["total"] == 1, synced)
        with subprocess.Popen([*self.launcher, "watch"], env=self.environment, cwd=self.home, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8") as watch:
            try:
                check("watch starts", "watching" in (line := watch.stderr.readline()), line)
                self.append("zqwatched")
                check("watch archives an append", eventually(lambda: "zqwatched" in self.run("read", "62560fa3fd:-1", "--no-sync").stdout), "nothing")
                self.run("rebuild")
                self.run("forget", "5ea4b8790f", "--yes")
                check("rebuild and forget run beside it", self.json("search", "queue empty tagging", "--all-words", status=1)["total"] == 0, "a hit")
                (self.home / TRANSCRIPT).unlink()
                check("a deleted transcript is still found", self.json("search", "zqwatched")["total"] == 1, "no hit")
            finally:
                self.run("stop")
        check("stop ends it", watch.returncode == 0, watch.returncode)

    def check_background_server(self) -> None:
        try:
            started = self.run("search", "backoff", CI="")
            check("a query starts a server and returns", eventually(lambda: self.json("status")["server"]), started.stderr)
            payload = {"cwd": "/home/dev/shop", "hook_event_name": "SessionStart"}
            hook = eventually(lambda: self.run("hook", "claude", given=json.dumps({**payload, "session_id": str(time.time())})).stdout)
            check("a hook answers", hook and "additionalContext" in json.loads(hook)["hookSpecificOutput"], hook)
        finally:
            self.run("stop")

    def check_backup(self) -> None:
        self.run("backup", "sao lưu.zip")
        (self.home / "empty").mkdir()
        elsewhere = ["--home", "empty", "--store", "kho dữ liệu"]
        self.run("restore", "sao lưu.zip", *elsewhere)
        check("a backup restores", self.json("search", "zqwatched", *elsewhere)["total"] == 1, "no hit")
        doctor = self.json("doctor")
        check("doctor finds no fault", doctor["ok"], doctor)

    def check_setup(self) -> None:
        self.run("setup", "--apply", "--service", "--agent", "claude")
        entry = json.loads((self.home / ".claude.json").read_text(encoding="utf-8"))["mcpServers"]["precedent"]
        self.check_mcp("the MCP entry that setup writes", [*self.prefix, entry["command"], *entry["args"]])
