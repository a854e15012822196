"""The server's latency and cost, and sharing a store. Reads /proc, so it needs Linux."""
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Precedent, append_prompt, cpu_seconds, linked_copy, new_transcript, report, size, spread


def watch(home: Path, scratch: Path) -> None:
    precedent = Precedent(linked_copy(home, scratch / "home"), scratch / "store")
    transcript = new_transcript(precedent.home)
    precedent.json("sync")
    with precedent.watching() as watcher:
        time.sleep(10)
        before = cpu_seconds(watcher.pid)
        time.sleep(60)
        report("idle watcher", f"{(cpu_seconds(watcher.pid) - before) / 60:.2%} of a core, over 60 s")
        delays = []
        for number in range(60):
            append_prompt(transcript, f"appended {number}")
            start = time.perf_counter()
            # The server writes this line after its commit.
            while "added 1 entry" not in watcher.stderr.readline():
                pass
            delays.append(time.perf_counter() - start)
            time.sleep(0.3)
        report("append to commit", spread(delays))
        line_by_line(home, scratch)


def line_by_line(home: Path, scratch: Path) -> None:
    original = min(home.glob(".claude/projects/*/*.jsonl"), key=lambda file: abs(file.stat().st_size - 600_000))
    slow, once = Precedent(scratch / "lines", scratch / "slow"), Precedent(scratch / "lines", scratch / "once")
    transcript = new_transcript(slow.home)
    lines = original.read_bytes().splitlines(keepends=True)
    with slow.watching() as watcher:
        for line in lines:
            with transcript.open("ab") as out:
                out.write(line)
            watcher.stderr.readline()
    once.json("sync")
    report("archive written a line at a time", f"{size(slow.store / 'archive') / size(once.store / 'archive'):.2f} x, {len(lines)} lines")


def share(home: Path, scratch: Path) -> None:
    precedent = Precedent(linked_copy(home, scratch / "home"), scratch / "store")
    transcripts = [new_transcript(precedent.home) for _ in range(4)]
    before = precedent.json("sync")["entries_added"]
    done, written = threading.Event(), [0]

    def loop(step) -> int:
        runs = 0
        while not done.is_set():
            step()
            runs += 1
        return runs

    def search() -> None:
        expected = written[0]
        answer = precedent.json("search", "sharedmarker", "--limit", "0")
        texts = [hit["text"] for hit in answer["hits"]]
        if len(set(texts)) < len(texts) or (answer["coverage"]["complete"] and len(texts) < expected):
            raise RuntimeError(f"{len(texts)} hits, {len(set(texts))} distinct, after {expected} lines")

    with precedent.watching() as one, precedent.watching() as other, ThreadPoolExecutor(11) as pool:
        logs = [pool.submit(watcher.stderr.read) for watcher in (one, other)]
        loops = [pool.submit(loop, step) for step in [lambda: precedent.json("sync")] + [search] * 8]
        end = time.monotonic() + 60
        while time.monotonic() < end:
            append_prompt(transcripts[written[0] % 4], f"sharedmarker {written[0]}")
            written[0] += 1
            time.sleep(0.05)
        done.set()
        try:
            runs = [future.result() for future in loops]
        finally:
            one.terminate()
            other.terminate()
        troubles = sum(log.result().count("Will try again") for log in logs)
    precedent.json("sync")
    report("sharing a store for a minute", f"{written[0]} lines written, {precedent.json('status')['entries'] - before} entries added; "
           f"{runs[0]} syncs, {sum(runs[1:])} searches, {troubles} errors")
