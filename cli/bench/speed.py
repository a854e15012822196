"""Sync, size and queries, each beside its baseline. The two take turns, so that a change in the machine's speed hits both."""
import os
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from baselines import fts5_seconds, one_line_jvm, ripgrep
from harness import LAUNCHER, Precedent, append_prompt, linked_copy, measured, new_transcript, report, size, spread, timed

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
SETTLE_SECONDS = 10


def speed(home: Path, scratch: Path) -> None:
    precedent = Precedent(linked_copy(home, scratch / "home"), scratch / "store")
    subprocess.run([LAUNCHER, "--version"], check=True, stdout=subprocess.DEVNULL)
    first_sync(precedent, home, scratch)
    warm(precedent, home)
    cold(precedent, scratch)


def scale(home: Path, scratch: Path) -> None:
    """Compares a large history with its oldest tenth. The two servers take turns."""
    whole = Precedent(linked_copy(home, scratch / "home"), scratch / "store")
    tenth = Precedent(linked_copy(home, scratch / "tenth", 0.1), scratch / "tenth-store")
    subprocess.run([LAUNCHER, "--version"], check=True, stdout=subprocess.DEVNULL)
    for precedent in (tenth, whole):
        os.sync()
        seconds, megabytes = measured(precedent.command("sync"))
        transcripts = size(precedent.home)
        report(f"first sync of {transcripts / 1e6:.0f} MB", f"{seconds / transcripts * 1e9:.1f} s a GB; peak {megabytes:.0f} MB resident; "
               f"store {size(precedent.store) / transcripts:.1%}")
    with tenth.watching():
        time.sleep(SETTLE_SECONDS)
        with whole.watching():
            time.sleep(SETTLE_SECONDS)
            times = take_turns(searches(tenth, "tenth") | searches(whole, "whole"))
    for kind in QUERIES:
        compare(f"warm {kind}", times[f"whole {kind}"], "a tenth's", times[f"tenth {kind}"])
    ratios = [median(times[f"whole {kind}"]) / median(times[f"tenth {kind}"]) for kind in QUERIES]
    report("warm search, median of the kinds", f"{median(ratios):.2f} x a tenth's")
    report("rg -uuu -lF", spread(take_turns({"rg": ripgrep(home, RARE)})["rg"]))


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
            times[name].append(timed(command))
    return times


def compare(name: str, seconds: list[float], baseline_name: str, baseline: list[float]) -> None:
    report(name, f"{median(seconds) / median(baseline):.2f} x {baseline_name} {median(baseline) * 1000:.0f} ms; {spread(seconds)}")


def searches(precedent: Precedent, label: str) -> dict[str, list[str]]:
    return {f"{label} {kind}": precedent.command("search", *words) for kind, words in QUERIES.items()}


def warm(precedent: Precedent, home: Path) -> None:
    """ripgrep uses every core, so a server that is still compiling slows it. It also runs alone, and the faster time counts."""
    rg = {"rg": ripgrep(home, RARE)}
    alone = take_turns(rg)["rg"]
    transcript = new_transcript(precedent.home)
    with precedent.watching():
        time.sleep(SETTLE_SECONDS)
        times = take_turns(rg | searches(precedent, "warm") | {"grep": precedent.command("grep", "-lF", RARE),
                                                               "help": precedent.command("search", "--help")})
        appended = take_turns(searches(precedent, "warm") | searches(precedent, "appended"),
                              lambda name: append_prompt(transcript, "more") if name.startswith("appended") else time.sleep(0.1))
    report("rg -uuu -lF, alone", spread(alone))
    report("rg -uuu -lF, beside the server", spread(times["rg"]))
    scan = min(alone, times["rg"], key=median)
    compare("the launcher and server, with no search", times["help"], "rg's", scan)
    for kind in QUERIES:
        compare(f"warm {kind}", times[f"warm {kind}"], "rg's", scan)
    ratios = [median(times[f"warm {kind}"]) / median(scan) for kind in QUERIES]
    report("warm search", f"median of the kinds {median(ratios):.2f} x rg's, slowest kind {max(ratios):.2f} x")
    compare("warm grep -lF", times["grep"], "rg's", scan)
    for kind in QUERIES:
        compare(f"just after an append, {kind}", appended[f"appended {kind}"], "the warm", appended[f"warm {kind}"])


def cold(precedent: Precedent, scratch: Path) -> None:
    jvm = one_line_jvm(scratch)
    transcript = new_transcript(precedent.home)
    appended = "cold rare words, just after an append"
    precedent.json("sync")
    for commands in ({**searches(precedent, "cold"), "sync with nothing new": precedent.command("sync")},
                     {appended: precedent.command("search", *QUERIES["rare words"])}):
        times = take_turns({"jvm": jvm, **commands}, lambda name: append_prompt(transcript, "more") if name == appended else None)
        for name in commands:
            compare(name, times[name], "a one-line JVM's", times["jvm"])
