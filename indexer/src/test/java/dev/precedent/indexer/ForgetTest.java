package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdInputStream;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.indexer.admin.ForgetReport;
import dev.precedent.indexer.admin.SessionEraser;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.store.index.IndexSnapshot;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ForgetTest {
    private static final String SECRET = "xyzzyplugh";

    @AutoClose
    private final TestHome fixture = new TestHome();

    private ForgetReport forget(String... sessions) {
        return fixture.precedent().forget(new SessionEraser.Request(List.of(sessions), null), erasure -> true);
    }

    @Test
    void nothingOfASessionIsLeftAndNothingBringsItBack() throws IOException {
        fixture.write(fixture.claude(9), user("bystander"));
        fixture.write(fixture.claude(1), user(SECRET + " first generation"));
        fixture.sync();
        fixture.write(
                fixture.claude(1),
                call("c", "Edit", "file_path", SECRET),
                line("{'type':'ai-title','aiTitle':?}", SECRET));
        fixture.write(fixture.beside(1, "tool-results/b.txt"), SECRET);
        fixture.write(fixture.beside(1, "subagents/agent-a1.jsonl"), assistant(SECRET + " delegated"));
        fixture.write(fixture.codex(2), codexHeader(id(2), ""), codexSays("user", SECRET));
        fixture.write(
                fixture.codex(3),
                codexHeader(id(3), ",'source':{'subagent':'review'},'parent_thread_id':'" + id(2) + "'"),
                codexSays("assistant", SECRET));
        fixture.write(
                fixture.home.resolve(".codex/session_index.jsonl"), line("{'id':?,'thread_name':?}", id(2), SECRET));
        Path backup = fixture.root.resolve("backup.zip");
        fixture.precedent().backup(backup);
        fixture.append(fixture.claude(1), result("c", SECRET, false));
        assertThat(everythingStored()).contains(SECRET);

        assertThat(forget(id(1), id(2)).sessions()).hasSize(4);
        assertThat(everythingStored()).contains("bystander").doesNotContain(SECRET);

        fixture.append(fixture.claude(1), user(SECRET + " again"));
        fixture.write(fixture.beside(1, "subagents/agent-a2.jsonl"), assistant(SECRET + " later"));
        fixture.append(
                fixture.home.resolve(".codex/session_index.jsonl"),
                line("{'id':?,'thread_name':?}", id(2), SECRET + "2"));
        try (StoreLock busy = fixture.occupyStore()) {
            assertThat(fixture.hits(SECRET)).isEmpty();
        }
        fixture.precedent().restore(backup);
        fixture.precedent().rebuild();
        assertThat(fixture.precedent().sync().coverage().complete()).isTrue();
        assertThat(everythingStored()).contains("bystander").doesNotContain(SECRET);
    }

    @Test
    void itAsksFirstAndNamesTheSessionsThatHoldCopies() {
        String shared = user("shared words");
        fixture.write(fixture.claude(1), shared);
        fixture.write(fixture.claude(2), shared, user("fork"));
        ForgetReport declined =
                fixture.precedent().forget(new SessionEraser.Request(List.of(id(1)), null), erasure -> false);
        assertThat(declined.done()).isFalse();
        assertThat(declined.copiesIn()).extracting(SessionSummary::id).containsExactly(id(2));
        assertThat(fixture.only("shared").copies()).hasSize(1);
    }

    @Test
    void itTakesOnlyWholeNames() {
        fixture.write(fixture.claude(1), user("a title"));
        for (String partial : List.of("00000001", "a title")) {
            assertThatThrownBy(() -> forget(partial)).hasMessageContaining("only whole ones");
        }
        assertThatThrownBy(() ->
                        fixture.precedent().forget(new SessionEraser.Request(List.of(), "/work"), erasure -> true))
                .hasMessageContaining("/work/shop");
        fixture.precedent().forget(new SessionEraser.Request(List.of(), "/work/shop/"), erasure -> true);
        assertThat(fixture.contents().entries()).isEmpty();
    }

    /** Every file as it is, the archive decompressed, and every term and stored field, deleted or not. */
    private String everythingStored() throws IOException {
        StringBuilder all = new StringBuilder();
        for (Path file : TestHome.files(fixture.store)) {
            all.append(Files.readString(file, ISO_8859_1));
            if (file.toString().endsWith(".zst")) {
                try (InputStream in = new ZstdInputStream(Files.newInputStream(file))) {
                    all.append(new String(in.readAllBytes(), ISO_8859_1));
                }
            }
        }
        try (IndexSnapshot snapshot = IndexSnapshot.open(new Store(fixture.store))) {
            for (LeafReaderContext segment : snapshot.reader().leaves()) {
                for (FieldInfo field : segment.reader().getFieldInfos()) {
                    TermsEnum terms =
                            Terms.getTerms(segment.reader(), field.name).iterator();
                    for (BytesRef term = terms.next(); term != null; term = terms.next()) {
                        all.append(text(term));
                    }
                }
                for (int doc = 0; doc < segment.reader().maxDoc(); doc++) {
                    segment.reader()
                            .storedFields()
                            .document(doc)
                            .forEach(field -> all.append(text(field.binaryValue())));
                }
            }
        }
        return all.toString();
    }

    private static String text(BytesRef bytes) {
        return new String(bytes.bytes, bytes.offset, bytes.length, ISO_8859_1);
    }
}
