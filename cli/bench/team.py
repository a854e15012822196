"""Publishing to OpenSearch and searching it, on nodes that are started here. OPENSEARCH_PREFIX names conda-forge's installation."""
import contextlib
import json
import os
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

from harness import Precedent, measured, report, spread

NODE = Path(__file__).resolve().parent.parent / "src/test/opensearch/node"
QUERIES = {
    "keywords": ["retry backoff", "sqlite index", "release version tag", "cache invalidation", "flaky test timeout"],
    "question": ["why did we drop the cache?", "what did we decide about the database schema?", "how do I run the tests?"],
    "phrase": ['"connection refused"', '"permission denied"', '"pull request"'],
}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def ask(port: int, path: str, method: str = "GET", body: dict | None = None):
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", body and json.dumps(body).encode(),
                                     {"Content-Type": "application/json"}, method=method)
    with urllib.request.urlopen(request) as response:
        return json.load(response)


def wait_until(holds) -> None:
    for _ in range(1800):
        with contextlib.suppress(OSError):
            if holds():
                return
        time.sleep(0.1)
    raise RuntimeError("gave up waiting for the cluster")


@contextlib.contextmanager
def node(folder: Path, *settings: str):
    """Yields the process and its port."""
    folder.parent.chmod(0o755)
    port = free_port()
    process = subprocess.Popen([NODE, os.environ["OPENSEARCH_PREFIX"], folder, str(port), *(f"-E{one}" for one in settings)],
                               env={**os.environ, "HEAP": "1g"}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        wait_until(lambda: ask(port, "/_cluster/health"))
        yield process, port
    finally:
        process.kill()
        process.wait()


def configure(scratch: Path, ports: list[int], publisher: Precedent) -> None:
    """Shares every project, in a configuration that all later commands read."""
    publisher.json("sync")
    lines = [f"team.url = http://127.0.0.1:{port}" for port in ports] + ["team.name = alice"]
    lines += [f"team.share = {project['repository']}" for project in publisher.json("projects")["projects"]]
    (scratch / "config").write_text("\n".join(lines))
    os.environ["PRECEDENT_CONFIG"] = str(scratch / "config")


def entries(port: int, copy: str = "_primary") -> int:
    ask(port, "/precedent/_refresh", "POST")
    return ask(port, f"/precedent/_count?q=type:entry&preference={copy}")["count"]


def team(home: Path, scratch: Path) -> None:
    publisher = Precedent(home, scratch / "store")
    (scratch / "empty").mkdir()
    member = Precedent(scratch / "empty", scratch / "member")
    with node(scratch / "node") as (_, port):
        configure(scratch, [port], publisher)
        seconds, megabytes = measured(publisher.command("team", "publish"))
        count = entries(port)
        report("first publish", f"{count} entries in {seconds:.1f} s, {count / seconds:.0f} a second, {megabytes:.0f} MB")
        report("publish with nothing new", spread([measured(publisher.command("team", "publish"))[0] for _ in range(3)]))
        ask(port, "/precedent/_forcemerge?max_num_segments=5", "POST")
        # The merged segments' files are deleted only after both.
        ask(port, "/precedent/_refresh", "POST")
        ask(port, "/precedent/_flush", "POST")
        size = ask(port, "/precedent/_stats/store")["_all"]["primaries"]["store"]["size_in_bytes"]
        transcripts = publisher.json("status")["bytes"]["transcripts"]
        report("index", f"{size / 1e6:.1f} MB, {size / count:.0f} bytes an entry, {100 * size / transcripts:.1f}% of the transcripts")

        def search(words: str) -> float:
            return measured(member.command("search", "--team", "--require-complete", words))[0]

        with member.watching():
            for _ in range(5):
                for words in sum(QUERIES.values(), []):
                    search(words)
            before = ask(port, "/_nodes/stats/process")["nodes"].popitem()[1]["process"]["cpu"]["total_in_millis"]
            times = {kind: [search(words) for words in queries * 5] for kind, queries in QUERIES.items()}
            after = ask(port, "/_nodes/stats/process")["nodes"].popitem()[1]["process"]["cpu"]["total_in_millis"]
            for kind, taken in times.items():
                report(f"warm search, {kind}", spread(taken))
            report("the node's processor time", f"{(after - before) / sum(map(len, times.values())):.0f} ms a search")
            ref = member.json("search", "--team", "retry")["hits"][0]["ref"]
            report("warm read", spread([measured(member.command("read", "--team", ref))[0] for _ in range(10)]))
        report("cold search", spread([search(words) for words in QUERIES["keywords"]]))
    del os.environ["PRECEDENT_CONFIG"]


def failover(home: Path, scratch: Path) -> None:
    """Kills the node that has the primary shard and is first in team.url, a third of the way through a first publish."""
    publisher = Precedent(home, scratch / "store")
    transport = free_port()
    seeds = f"discovery.seed_hosts=127.0.0.1:{transport}"
    second = (seeds, "node.name=second", "node.roles=data")
    with node(scratch / "first", seeds, "node.name=first", f"transport.port={transport}",
              "cluster.initial_cluster_manager_nodes=first") as (_, port), node(scratch / "second", *second) as (victim, victims_port):
        configure(scratch, [victims_port, port], publisher)
        expected = publisher.json("team", "publish", "--dry-run")["entries"]

        # The index is made while only the second node may take it, and then gets its replica on the first.
        excluded = "cluster.routing.allocation.exclude._name"
        ask(port, "/_cluster/settings", "PUT", {"transient": {excluded: "first"}})
        shares = (scratch / "config").read_text()
        (scratch / "config").write_text(shares.split("team.share")[0])
        publisher.json("team", "publish")
        (scratch / "config").write_text(shares)
        ask(port, "/_cluster/settings", "PUT", {"transient": {excluded: None}})
        wait_until(lambda: ask(port, "/_cluster/health")["status"] == "green")
        report("shards", ", ".join(f"{shard['prirep']} on {shard['node']}" for shard in ask(port, "/_cat/shards/precedent?format=json")))

        publishing = subprocess.Popen(publisher.command("team", "publish"), stdout=subprocess.DEVNULL)
        wait_until(lambda: entries(port) > expected / 3)
        victim.kill()
        report("killed at", f"{entries(port, '_local') if publishing.poll() is None else 'the end'} of {expected} entries")
        status, survived = publishing.wait(), entries(port)
        with node(scratch / "second", *second):
            wait_until(lambda: ask(port, "/_cluster/health")["status"] == "green")
            replica = entries(port, "_replica")
        report("after the kill", f"exit status {status}, {survived} entries, and {replica} on the node once it was back")
        if status or survived != expected or replica != expected:
            raise RuntimeError("entries were lost or doubled")
    del os.environ["PRECEDENT_CONFIG"]
