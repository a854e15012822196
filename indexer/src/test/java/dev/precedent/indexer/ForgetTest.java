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
    private final TestHome bench = new TestHome();

    private ForgetReport forget(String... sessions) {
        return bench.precedent().forget(new SessionEraser.Request(List.of(sessions), null), erasure -> true);
    }

    @Test
    void nothingOfASessionIsLeftAndNothingBringsItBack() throws IOException {
        bench.write(bench.claude(9), user("bystander"));
        bench.write(bench.claude(1), user(SECRET + " first generation"));
        bench.sync();
        bench.write(
                bench.claude(1),
                call("c", "Edit", "file_path", SECRET),
                line("{'type':'ai-title','aiTitle':?}", SECRET));
        bench.write(bench.beside(1, "tool-results/b.txt"), SECRET);
        bench.write(bench.beside(1, "subagents/agent-a1.jsonl"), assistant(SECRET + " delegated"));
        bench.write(bench.codex(2), codexHeader(id(2), ""), codexSays("user", SECRET));
        bench.write(
                bench.codex(3),
                codexHeader(id(3), ",'source':{'subagent':'review'},'parent_thread_id':'" + id(2) + "'"),
                codexSays("assistant", SECRET));
        bench.write(bench.home.resolve(".codex/session_index.jsonl"), line("{'id':?,'thread_name':?}", id(2), SECRET));
        Path backup = bench.root.resolve("backup.zip");
        bench.precedent().backup(backup);
        bench.append(bench.claude(1), result("c", SECRET, false));
        assertThat(everythingStored()).contains(SECRET);

        assertThat(forget(id(1), id(2)).sessions()).hasSize(4);
        assertThat(everythingStored()).contains("bystander").doesNotContain(SECRET);

        bench.append(bench.claude(1), user(SECRET + " again"));
        bench.write(bench.beside(1, "subagents/agent-a2.jsonl"), assistant(SECRET + " later"));
        bench.append(
                bench.home.resolve(".codex/session_index.jsonl"),
                line("{'id':?,'thread_name':?}", id(2), SECRET + "2"));
        try (StoreLock busy = bench.occupyStore()) {
            assertThat(bench.hits(SECRET)).isEmpty();
        }
        bench.precedent().restore(backup);
        bench.precedent().rebuild();
        assertThat(bench.precedent().sync().coverage().complete()).isTrue();
        assertThat(everythingStored()).contains("bystander").doesNotContain(SECRET);
    }

    @Test
    void itAsksFirstAndNamesTheSessionsThatHoldCopies() {
        String shared = user("shared words");
        bench.write(bench.claude(1), shared);
        bench.write(bench.claude(2), shared, user("fork"));
        ForgetReport declined =
                bench.precedent().forget(new SessionEraser.Request(List.of(id(1)), null), erasure -> false);
        assertThat(declined.done()).isFalse();
        assertThat(declined.copiesIn()).extracting(SessionSummary::id).containsExactly(id(2));
        assertThat(bench.only("shared").copies()).hasSize(1);
    }

    @Test
    void itTakesOnlyWholeNames() {
        bench.write(bench.claude(1), user("a title"));
        for (String partial : List.of("00000001", "a title")) {
            assertThatThrownBy(() -> forget(partial)).hasMessageContaining("only whole ones");
        }
        assertThatThrownBy(
                        () -> bench.precedent().forget(new SessionEraser.Request(List.of(), "/work"), erasure -> true))
                .hasMessageContaining("/work/shop");
        bench.precedent().forget(new SessionEraser.Request(List.of(), "/work/shop/"), erasure -> true);
        assertThat(bench.contents().entries()).isEmpty();
    }

    /** Every file as it is, the archive decompressed, and every term and stored field, deleted or not. */
    private String everythingStored() throws IOException {
        StringBuilder all = new StringBuilder();
        for (Path file : TestHome.files(bench.store)) {
            all.append(Files.readString(file, ISO_8859_1));
            if (file.toString().endsWith(".zst")) {
                try (InputStream in = new ZstdInputStream(Files.newInputStream(file))) {
                    all.append(new String(in.readAllBytes(), ISO_8859_1));
                }
            }
        }
        try (IndexSnapshot snapshot = IndexSnapshot.open(new Store(bench.store))) {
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
