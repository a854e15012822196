package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.user;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.agent.snapshot.SnapshotRecords;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.testing.Damage;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.OneSession;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Entries stay abandoned when they are read from snapshot records. */
class AbandonedEntriesTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private static String entry(int id, String text, boolean abandoned) {
        return line(
                "{'record':'entry','key':'k','id':?,'copy':?,'role':'user','abandoned':" + abandoned + ",'text':?}",
                "" + id,
                "" + id,
                text);
    }

    @Test
    void inTheMiddleAndAtTheEndOfAnExportedSession() {
        Path export = fixture.write(
                fixture.root.resolve("export.jsonl"),
                SnapshotRecords.HEADER + "\n",
                line("{'record':'session','key':'k','agent':'claude','id':?}", Lines.id(1)),
                entry(1, "one", false),
                entry(2, "two", true),
                entry(3, "three", false),
                entry(4, "four", true),
                entry(5, "five", true));
        fixture.precedent().sync(List.of(export), false);
        assertThat(OneSession.of(fixture).said())
                .containsExactly(
                        "user: one", "user undone: two", "user: three", "user undone: four", "user undone: five");
    }

    @Test
    void atTheEndOfLinesThatWereRecoveredFromTheIndex() throws IOException {
        String queue = "'type':'queue-operation','operation':?,'content':'two'";
        fixture.write(fixture.claude(1), user("one"), claude(queue, "enqueue"), claude(queue, "popAll"));
        Damage.DELETED.applyTo(new Archive(new Store(fixture.store))
                .path(fixture.only("one").ref().source()));
        Files.delete(fixture.claude(1));
        fixture.precedent().rebuild();
        assertThat(OneSession.of(fixture).said()).containsExactly("user: one", "user undone: two");
    }
}
