"""Large files that cannot be tailed: an editor's database and a site's export. Both are made up, and HOME is not used."""
import json
import random
import shutil
import sqlite3
import time
import uuid
from pathlib import Path

from harness import Precedent, measured, report, size, spread

WORDS = [f"word{number}" for number in range(20_000)]
BUBBLES = 60


def text(words: int) -> str:
    return " ".join(random.choices(WORDS, k=words))


class Chat:
    def __init__(self, database: sqlite3.Connection):
        self.database = database
        self.id = str(uuid.uuid4())
        self.bubbles: list[dict] = []

    def put(self, key: str, value: dict) -> None:
        self.database.execute("insert into cursorDiskKV values (?, ?)", (key, json.dumps(value)))

    def say(self, words: str) -> None:
        bubble = {"bubbleId": str(uuid.uuid4()), "type": 1 + len(self.bubbles) % 2}
        self.bubbles.append(bubble)
        self.put(f"bubbleId:{self.id}:{bubble['bubbleId']}", {**bubble, "text": words})

    def save(self) -> None:
        self.put(f"composerData:{self.id}", {"_v": 10, "createdAt": int(time.time() * 1000), "fullConversationHeadersOnly": self.bubbles})


def search_after_a_message(precedent: Precedent, chat: Chat) -> float:
    chat.say(word := uuid.uuid4().hex[:12])
    chat.save()
    chat.database.commit()
    start = time.perf_counter()
    answer = precedent.json("search", word)
    if answer["total"] != 1 or not answer["coverage"]["complete"]:
        raise RuntimeError(f"the new message was not found: {answer}")
    return time.perf_counter() - start


def cursor(_: Path, scratch: Path) -> None:
    for megabytes in (200, 2000):
        precedent = Precedent(scratch / f"home{megabytes}", scratch / f"store{megabytes}")
        file = precedent.home / ".config/Cursor/User/globalStorage/state.vscdb"
        file.parent.mkdir(parents=True)
        database = sqlite3.connect(file)
        database.executescript("pragma journal_mode = wal; create table cursorDiskKV (key text unique on conflict replace, value blob)")
        chats = []
        while file.stat().st_size < megabytes * 1e6:
            chats.append(chat := Chat(database))
            for _ in range(BUBBLES):
                chat.say(text(100))
                chat.put(f"checkpointId:{chat.id}:{uuid.uuid4()}", {"file": "x" * 8000})
            chat.save()
            database.commit()
        seconds, resident = measured(precedent.command("sync"))
        report(f"cursor, {megabytes} MB: first sync", f"{len(chats)} chats of {BUBBLES} messages in {seconds:.0f} s, peak {resident:.0f} MB resident")

        report("  search after a message, cold", spread([search_after_a_message(precedent, random.choice(chats)) for _ in range(15)]))
        with precedent.watching():
            report("  the same with a server", spread([search_after_a_message(precedent, random.choice(chats)) for _ in range(15)]))


def conversation() -> str:
    ids = [str(uuid.uuid4()) for _ in range(40)]
    mapping = {node: {"parent": ids[at - 1] if at else None,
                      "message": {"author": {"role": "assistant" if at % 2 else "user"}, "create_time": 1.7e9 + at,
                                  "content": {"content_type": "text", "parts": [text(200)]}}} for at, node in enumerate(ids)}
    return json.dumps({"id": str(uuid.uuid4()), "title": text(4), "current_node": ids[-1], "mapping": mapping})


def export(_: Path, scratch: Path) -> None:
    precedent = Precedent(scratch / "home", scratch / "store")
    precedent.home.mkdir()
    with (earlier := scratch / "earlier").open("w") as out:
        while out.tell() < 500e6:
            out.write("," + conversation())
    for name in ("first", "newer"):
        file = scratch / f"{name}.json"
        with file.open("w") as out, earlier.open() as rest:
            out.write("[" + conversation())
            shutil.copyfileobj(rest, out)
            out.write("]")
        before = size(precedent.store / "archive")
        seconds, resident = measured(precedent.command("sync", str(file)))
        report(f"{name} export", f"{file.stat().st_size / 1e6:.0f} MB in {seconds:.0f} s, peak {resident:.0f} MB resident; "
               f"the archive grew by {(size(precedent.store / 'archive') - before) / 1e6:.2f} MB")
