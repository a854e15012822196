"""The background server of a default store: how fast it answers, and what it and its MCP clients cost while idle. Needs Linux."""
import json
import os
import subprocess
import time
from pathlib import Path

from harness import LAUNCHER, cpu_seconds, linked_copy, report, spread

QUERIES = ["retry backoff", '"not found"', "why did we change the database schema?", "config*", "the test"]
MCP_CLIENTS = 8
SETTLE_SECONDS = 30
IDLE_SECONDS = 60


class DefaultStore:
    """The launcher in a scratch home, with no flag or variable that would keep a server from starting."""

    def __init__(self, home: Path):
        kept = ("PATH", "JAVA_HOME", "PRECEDENT_JAVA_OPTS")
        self.environment = {name: os.environ[name] for name in kept if name in os.environ} | {"HOME": str(home)}

    def run(self, *arguments: str) -> str:
        return subprocess.run([LAUNCHER, *arguments], env=self.environment, capture_output=True, text=True, check=True).stdout

    def start(self, *arguments: str) -> subprocess.Popen:
        pipe = subprocess.PIPE
        return subprocess.Popen([LAUNCHER, *arguments], env=self.environment, stdin=pipe, stdout=pipe, stderr=pipe, text=True)

    def search_times(self, rounds: int) -> list[float]:
        times = []
        for query in QUERIES * rounds:
            start = time.perf_counter()
            self.run("search", query)
            times.append(time.perf_counter() - start)
        return times


def resident_megabytes(process: int) -> float:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def call(client: subprocess.Popen, method: str, parameters: dict) -> None:
    client.stdin.write(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}) + "\n")
    client.stdin.flush()
    if json.loads(client.stdout.readline())["result"].get("isError"):
        raise RuntimeError(f"{method} failed")


def server(home: Path, scratch: Path) -> None:
    store = DefaultStore(linked_copy(home, scratch / "home"))
    store.run("sync")
    try:
        background(store)
    finally:
        store.run("stop")
    with store.start("watch") as watcher:
        try:
            time.sleep(10)
            report("searches with watch", spread(store.search_times(5)))
        finally:
            watcher.terminate()


def background(store: DefaultStore) -> None:
    store.run("search", QUERIES[0])
    time.sleep(10)
    report("searches with the background server", spread(store.search_times(5)))
    process = json.loads(store.run("status", "--json"))["server"]["pid"]
    report("server, just after them", f"{resident_megabytes(process):.0f} MB resident")
    time.sleep(SETTLE_SECONDS)
    before = cpu_seconds(process)
    time.sleep(IDLE_SECONDS)
    share = (cpu_seconds(process) - before) / IDLE_SECONDS
    report("idle server", f"{share:.2%} of a core, {resident_megabytes(process):.0f} MB resident")
    report("the first searches after that", ", ".join(f"{seconds * 1000:.0f} ms" for seconds in store.search_times(1)))

    clients = [store.start("mcp") for _ in range(MCP_CLIENTS)]
    try:
        for client in clients:
            call(client, "initialize", {"protocolVersion": "2025-11-25"})
            call(client, "tools/list", {})
            call(client, "tools/call", {"name": "search", "arguments": {"query": QUERIES[0]}})
        time.sleep(SETTLE_SECONDS)
        total = sum(resident_megabytes(pid) for pid in [process, *(client.pid for client in clients)])
        report(f"{MCP_CLIENTS} idle MCP clients and their server", f"{total:.0f} MB resident, {resident_megabytes(clients[0].pid):.0f} for a client")
    finally:
        for client in clients:
            client.communicate()
