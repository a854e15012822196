"""What the benchmarks share: the launcher on a scratch store, and the way figures are printed."""
import contextlib
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import time
import uuid
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

NOTICES = ("precedent: waiting for another", "precedent: indexing")
LAUNCHER = Path(__file__).resolve().parent.parent / "bin" / "precedent"


@dataclass(frozen=True)
class Precedent:
    home: Path
    store: Path

    def command(self, *arguments: str) -> list[str]:
        return [str(LAUNCHER), "--home", str(self.home), "--store", str(self.store), *arguments]

    def json(self, *arguments: str) -> dict:
        done = subprocess.run(self.command("--json", *arguments), capture_output=True, text=True)
        if done.returncode > 1 or any(not line.startswith(NOTICES) for line in done.stderr.splitlines()):
            raise RuntimeError(f"{arguments} exited {done.returncode}: {done.stderr}")
        return json.loads(done.stdout)

    @contextlib.contextmanager
    def watching(self, file_events: bool = True):
        environment = None if file_events else {**os.environ, "PRECEDENT_JAVA_OPTS": "-Dprecedent.noFileEvents=true"}
        watcher = subprocess.Popen(self.command("watch"), stderr=subprocess.PIPE, text=True, env=environment)
        try:
            while "watching" not in (line := watcher.stderr.readline()):
                if not line:
                    raise RuntimeError("the watcher did not start")
            yield watcher
        finally:
            watcher.terminate()
            if watcher.wait() != 0:
                raise RuntimeError(f"the watcher exited {watcher.returncode}")


def linked_copy(home: Path, target: Path, share: float = 1) -> Path:
    """A home folder whose files are hard links to, or else copies of, another's, so that new transcripts never touch the original.

    It has the oldest files, up to a share of the bytes.
    """
    left = size(home) * share
    for file in sorted((file for file in home.rglob("*") if file.is_file()), key=lambda file: file.stat().st_mtime_ns):
        if (left := left - file.stat().st_size) < 0:
            break
        link = target / file.relative_to(home)
        link.parent.mkdir(parents=True, exist_ok=True)
        try:
            link.hardlink_to(file)
        except OSError:
            shutil.copy2(file, link)
    return target


def new_transcript(home: Path) -> Path:
    folder = home / ".claude/projects/-bench"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{uuid.uuid4()}.jsonl"


def append_prompt(transcript: Path, text: str) -> None:
    record = {"type": "user", "uuid": str(uuid.uuid4()), "cwd": "/bench", "message": {"role": "user", "content": text},
              "timestamp": datetime.now(timezone.utc).isoformat()}
    with transcript.open("a") as out:
        out.write(json.dumps(record) + "\n")


def timed(command: list[str]) -> float:
    start = time.perf_counter()
    # A pipe, since some tools stop at the first match when they see that nobody reads.
    if subprocess.run(command, stdout=subprocess.PIPE).returncode not in (0, 1):
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - start


def measured(command: list[str]) -> tuple[float, float]:
    """Seconds, and peak resident megabytes. A child's peak includes its parent's, so a new, small process is the parent."""
    seconds, kilobytes = subprocess.check_output([sys.executable, "-B", __file__, *command], text=True).split()
    return float(seconds), int(kilobytes) * 1024 / 1e6


def processor_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    timed(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1] if len(values) > 1 else values[0]


def spread(seconds: list[float]) -> str:
    return (f"median {statistics.median(seconds) * 1000:.0f} ms, p95 {p95(seconds) * 1000:.0f} ms, "
            f"range {min(seconds) * 1000:.0f} to {max(seconds) * 1000:.0f} ms, n={len(seconds)}")


def report(name: str, figure: str) -> None:
    print(f"{name:44} {figure}", flush=True)


if __name__ == "__main__":
    print(timed(sys.argv[1:]), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
