"""The server's latency and cost, sharing a store, and the largest inputs. Reads /proc, so it needs Linux."""
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Precedent, append_prompt, cpu_seconds, linked_copy, measured, new_transcript, report, size, spread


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


def limits(home: Path, scratch: Path) -> None:
    text = max(home.glob(".claude/projects/*/*.jsonl"), key=lambda file: file.stat().st_size).read_text()
    long_line = Precedent(scratch / "line", scratch / "line-store")
    append_prompt(new_transcript(long_line.home), (text * (60_000_000 // len(json.dumps(text)) + 1))[:-1] + " lastword")
    large = Precedent(scratch / "large", scratch / "large-store")
    with new_transcript(large.home).open("w") as out:
        copy = 0
        while out.tell() < 5e9:
            # New ids, or each copy would be dropped as a repetition.
            out.write(text.replace('"uuid":"', f'"uuid":"{copy}-').replace("toolu_", f"toolu_{copy}"))
            copy += 1
    append_prompt(next(large.home.rglob("*.jsonl")), "lastword")
    for name, precedent in (("one long line", long_line), ("one large transcript", large)):
        seconds, megabytes = measured(precedent.command("sync"))
        answer = precedent.json("search", "lastword")
        report(name, f"{size(precedent.home) / 1e6:.0f} MB in {seconds:.0f} s, peak {megabytes:.0f} MB resident; "
               f"last word found: {answer['total'] == 1 and answer['coverage']['complete']}")
