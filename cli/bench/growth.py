"""Inputs of ten times the usual size or more, each beside a smaller or an ordinary one."""
import base64
import json
import random
import shutil
import time
import uuid
from pathlib import Path
from statistics import median

from harness import Precedent, append_prompt, linked_copy, measured, new_transcript, processor_seconds, report, size
from large import text
from page import LINES, write_long_session
from speed import SETTLE_SECONDS, compare, take_turns

SESSIONS = 30_000
WRAPPED_MESSAGES = 2_000


def growth(home: Path, scratch: Path) -> None:
    for case in (long_line, pictures, many_sessions, long_session, wrapped_sessions, large_transcript):
        case(home, Precedent(scratch / "case/home", scratch / "case/store"))
        shutil.rmtree(scratch / "case")


def another(precedent: Precedent, name: str) -> Precedent:
    return Precedent(precedent.home.with_name(name), precedent.store.with_name(f"{name}-store"))


def largest_transcript(home: Path) -> str:
    return max(home.glob(".claude/projects/*/*.jsonl"), key=lambda file: file.stat().st_size).read_text()


def sync_and_find_last_word(precedent: Precedent) -> tuple[float, str]:
    seconds, megabytes = measured(precedent.command("sync"))
    answer = precedent.json("search", "lastword")
    if answer["total"] == 0 or not answer["coverage"]["complete"]:
        raise RuntimeError(f"{precedent.home} was not searched to its end")
    return seconds, f"{size(precedent.home) / 1e6:.0f} MB in {seconds:.1f} s, peak {megabytes:.0f} MB resident"


def long_line(home: Path, precedent: Precedent) -> None:
    sample = largest_transcript(home)
    whole = sample * (60_000_000 // len(json.dumps(sample)) + 1)
    for name, one, words in (("a tenth of it", another(precedent, "tenth"), whole[:len(whole) // 10]), ("one long line", precedent, whole)):
        append_prompt(new_transcript(one.home), words + " lastword")
        report(name, sync_and_find_last_word(one)[1])


def large_transcript(home: Path, precedent: Precedent) -> None:
    ordinary = another(precedent, "ordinary")
    linked_copy(home, ordinary.home)
    baseline = measured(ordinary.command("sync"))[0] / size(home)
    sample = largest_transcript(home)
    transcript = new_transcript(precedent.home)
    with transcript.open("w") as out:
        copy = 0
        while out.tell() < 5e9:
            # New ids, or each copy would be dropped as a repetition.
            out.write(sample.replace('"uuid":"', f'"uuid":"{copy}-').replace("toolu_", f"toolu_{copy}"))
            copy += 1
    append_prompt(transcript, "lastword")
    seconds, figures = sync_and_find_last_word(precedent)
    report("one large transcript", f"{seconds / size(precedent.home) / baseline:.2f} x HOME's {baseline * 1e9:.1f} s a GB; {figures}")


def write_rollout(home: Path, thread: str, contents: list[list[dict]]) -> None:
    folder = home / ".codex/sessions/2026/01/01"
    folder.mkdir(parents=True, exist_ok=True)
    messages = [("response_item", {"type": "message", "role": "user", "content": content}) for content in contents]
    with (folder / f"rollout-2026-01-01T00-00-00-{thread}.jsonl").open("w") as out:
        for kind, payload in [("session_meta", {"id": thread, "cwd": "/bench"}), *messages]:
            out.write(json.dumps({"timestamp": "2026-01-01T00:00:00Z", "type": kind, "payload": payload}) + "\n")


def said(words: str) -> dict:
    return {"type": "input_text", "text": words}


def pictures(_home: Path, precedent: Precedent) -> None:
    picture = {"type": "input_image", "image_url": "data:image/png;base64," + base64.b64encode(random.randbytes(3_000_000)).decode()}
    one_line = another(precedent, "line")
    for _ in range(2):
        write_rollout(precedent.home, str(uuid.uuid4()), [[picture, said(text(9))] for _ in range(34)] + [[said("lastword")]])
    write_rollout(one_line.home, str(uuid.uuid4()), [[picture] * 170 + [said("lastword")]])
    for name, one in (("a picture 34 times in each of two forks", precedent), ("one line of 170 pictures", one_line)):
        figures = sync_and_find_last_word(one)[1]
        report(name, f"archive {size(one.store / 'archive') / 3e6:.2f} x the picture's 3 MB; {figures}")


def write_sessions(home: Path, count: int) -> None:
    for number in range(count):
        folder = home / f".claude/projects/-work-{number % 300}"
        folder.mkdir(parents=True, exist_ok=True)
        records = [{"type": role, "uuid": str(uuid.uuid4()), "cwd": f"/work/{number % 300}", "timestamp": f"2026-{1 + number % 12:02}-01T00:00:00Z",
                    "message": {"role": role, "content": [{"type": "text", "text": text(40)}]}} for role in ("user", "assistant") * 3]
        records.append({"type": "custom-title", "customTitle": text(5)})
        (folder / f"{uuid.uuid4()}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))


def many_sessions(_home: Path, precedent: Precedent) -> None:
    for count, one in ((SESSIONS // 10, another(precedent, "tenth")), (SESSIONS, precedent)):
        write_sessions(one.home, count)
        transcript = new_transcript(one.home)
        one.json("sync")
        search = one.command("search", "word12345", "word13579")
        report(f"{count} sessions, cold search", f"{median(processor_seconds(search) for _ in range(7)):.2f} s of processor time")
        for file_events in (True, False):
            with one.watching(file_events):
                time.sleep(SETTLE_SECONDS)
                times = take_turns({"warm": search, "appended": search},
                                   lambda name, file=transcript: append_prompt(file, "more") if name == "appended" else time.sleep(0.5))
            compare(f"{count} sessions{'' if file_events else ' and no file events'}, just after an append", times["appended"], "the warm", times["warm"])


def long_session(_home: Path, precedent: Precedent) -> None:
    transcript = new_transcript(precedent.home)
    write_long_session(transcript)
    append_prompt(transcript, "in the longer")
    append_prompt(new_transcript(precedent.home), "in the shorter")
    precedent.json("sync")
    with precedent.watching():
        time.sleep(SETTLE_SECONDS)
        times = take_turns({word: precedent.command("search", word) for word in ("longer", "shorter")})
    compare(f"a prompt's hit in {LINES} lines", times["longer"], "one line's", times["shorter"])
    page = precedent.store.with_name("export.html")
    seconds, megabytes = measured(precedent.command("export", transcript.stem, "--out", str(page)))
    report("their HTML export", f"peak {megabytes:.0f} MB resident for a page of {page.stat().st_size / 1e6:.0f} MB, in {seconds:.0f} s")


def wrapped_sessions(_home: Path, precedent: Precedent) -> None:
    thread = str(uuid.uuid4())
    prompts = [f"{'seldom' if number % 10 == 0 else ''} always {text(30)}".strip() for number in range(WRAPPED_MESSAGES)]
    write_rollout(precedent.home, thread, [[said(prompt)] for prompt in prompts])
    link = {"role": "assistant", "content": [{"type": "text", "text": "done", "providerOptions": {"codex": {"threadId": thread}}}]}
    messages = [{"role": "user", "content": prompt} for prompt in prompts] + [link]
    wrapper = precedent.home / ".botbandit/sessions/wrapper.jsonl"
    wrapper.parent.mkdir(parents=True)
    wrapper.write_text("".join(json.dumps({"type": "message", "event_id": f"e{number}", "message": message}) + "\n"
                               for number, message in enumerate(messages)))
    precedent.json("sync")
    with precedent.watching():
        time.sleep(SETTLE_SECONDS)
        times = take_turns({word: precedent.command("search", word) for word in ("always", "seldom")})
    compare(f"{WRAPPED_MESSAGES} matches in a wrapped session", times["always"], "a tenth's", times["seldom"])
