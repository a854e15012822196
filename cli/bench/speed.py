"""Sync, size and queries, each beside its baseline. The two take turns, so that a change in the machine's speed hits both."""
import os
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from baselines import fts5_seconds, one_line_jvm, ripgrep
from harness import LAUNCHER, Precedent, append_prompt, linked_copy, measured, new_transcript, p95, report, size, spread

RARE = "goreleaser"
QUERIES = {
    "rare words": [RARE, "gentoo"],
    "the commonest words": ["the", "test"],
    "a phrase": ['"connection refused"'],
    "a prefix": ["config*"],
    "filters": ["error", "--agent", "codex", "--failed", "--since", "2026-01-01"],
    "a question": ["why did we stop setting the checkpoint interval in the config?"],
}
RUNS = 15


def speed(home: Path, scratch: Path) -> None:
    precedent = Precedent(linked_copy(home, scratch / "home"), scratch / "store")
    subprocess.run([LAUNCHER, "--version"], check=True, stdout=subprocess.DEVNULL)
    first_sync(precedent, home, scratch)
    warm(precedent, home)
    cold(precedent, scratch)


def scale(home: Path, scratch: Path) -> None:
    """For a history too large to repeat the baseline on. Its figures are compared with those of a smaller one."""
    precedent = Precedent(linked_copy(home, scratch / "home"), scratch / "store")
    subprocess.run([LAUNCHER, "--version"], check=True, stdout=subprocess.DEVNULL)
    os.sync()
    seconds, megabytes = measured(precedent.command("sync"))
    report("first sync", f"{seconds / size(home) * 1e9:.1f} s a GB; peak {megabytes:.0f} MB resident")
    report("store", f"{size(precedent.store) / size(home):.1%} of {size(home) / 1e6:.0f} MB")
    with precedent.watching():
        time.sleep(5)
        times = take_turns(searches(precedent))
    for name, seconds in times.items():
        report(f"warm {name}", spread(seconds))
    report("warm search: all kinds", spread([one for seconds in times.values() for one in seconds]))
    for name, seconds in take_turns({"search: rare words": searches(precedent)["search: rare words"], "sync with nothing new": precedent.command("sync")}).items():
        report(f"fresh {name}", spread(seconds))


def first_sync(precedent: Precedent, home: Path, scratch: Path) -> None:
    transcripts = size(home)
    baselines, runs = [], []
    for _ in range(3):
        shutil.rmtree(precedent.store, ignore_errors=True)
        baselines.append(fts5_seconds(home, scratch))
        os.sync()
        runs.append(measured(precedent.command("sync")))
    seconds = [run[0] for run in runs]
    report("FTS5's build", spread(baselines))
    report("first sync", f"{median(seconds) / median(baselines):.2f} x that; {spread(seconds)}; "
           f"{median(seconds) / transcripts * 1e9:.1f} s a GB; peak {max(run[1] for run in runs):.0f} MB resident")
    report("store", f"{size(precedent.store) / transcripts:.1%} of {transcripts / 1e6:.0f} MB, "
           f"of which the archive is {size(precedent.store / 'archive') / transcripts:.1%}")


def take_turns(commands: dict[str, list[str]], before=lambda name: None) -> dict[str, list[float]]:
    times = {name: [] for name in commands}
    for _ in range(RUNS):
        for name, command in commands.items():
            before(name)
            times[name].append(measured(command)[0])
    return times


def searches(precedent: Precedent) -> dict[str, list[str]]:
    return {f"search: {kind}": precedent.command("search", *words) for kind, words in QUERIES.items()}


def warm(precedent: Precedent, home: Path) -> None:
    with precedent.watching():
        time.sleep(5)
        times = take_turns({
            "rg -F": ripgrep(home, "-F", RARE),
            **searches(precedent),
            "rg -lF": ripgrep(home, "-lF", RARE),
            "grep -l": precedent.command("grep", "-lF", RARE),
        })
    scan = median(times["rg -F"])
    report("rg -F", spread(times["rg -F"]))
    for name in searches(precedent):
        report(f"warm {name}", f"{median(times[name]) / scan:.3f} x that; {spread(times[name])}")
    every = [seconds for name in searches(precedent) for seconds in times[name]]
    report("warm search: all kinds", f"median {median(every) / scan:.3f} x, p95 {p95(every) / scan:.3f} x that; {spread(every)}")
    report("rg -lF", spread(times["rg -lF"]))
    report("warm grep -l", f"{median(times['grep -l']) / median(times['rg -lF']):.2f} x that; {spread(times['grep -l'])}")


def cold(precedent: Precedent, scratch: Path) -> None:
    jvm = one_line_jvm(scratch)
    transcript = new_transcript(precedent.home)
    appended = "search just after an append"
    for commands in ({**searches(precedent), "sync with nothing new": precedent.command("sync")},
                     {appended: precedent.command("search", *QUERIES["rare words"])}):
        times = take_turns({"JVM that prints one line": jvm, **commands},
                           lambda name: append_prompt(transcript, "more") if name == appended else None)
        floor = times.pop("JVM that prints one line")
        report("JVM that prints one line", spread(floor))
        for name, seconds in times.items():
            report(f"fresh {name}", f"{median(seconds) / median(floor):.1f} x that; {spread(seconds)}")
