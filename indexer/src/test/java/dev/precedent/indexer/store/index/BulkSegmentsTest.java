package dev.precedent.indexer.store.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.decode.Decoder;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.testing.Lines;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Segments that are built in bulk must be the ones that Lucene's own indexing chain would build. */
class BulkSegmentsTest {
    private static final List<String> PIECES = List.of(
            "the",
            "getUserName",
            "MAX_SIZE",
            "--force",
            "c++",
            "café",
            "项目",
            "twelveletter",
            "thirteenchars",
            "eightchr",
            "x".repeat(120),
            "utf8",
            "\\nword",
            "😀",
            "getGet",
            " ",
            " ",
            " ",
            "\n",
            "/",
            "_");

    @TempDir
    Path folder;

    @Test
    void termsPositionsAndLengthsAreTheSameEitherWay() throws IOException {
        Random random = new Random(6);
        StringBuilder transcript = new StringBuilder();
        for (int i = 0; i < 600; i++) {
            String text = random.ints(random.nextInt(i % 50 == 0 ? 9000 : 40), 0, PIECES.size() + 3)
                    .mapToObj(at -> at < PIECES.size() ? PIECES.get(at) : "w" + random.nextInt(30_000))
                    .collect(joining());
            transcript.append(i % 3 == 0 ? Lines.user(text) : Lines.result("call" + i, text, false));
        }
        List<String> plain = postings(transcript.toString(), "plain", 0);
        assertThat(plain).hasSizeGreaterThan(10_000);
        assertThat(postings(transcript.toString(), "bulk", Long.MAX_VALUE)).isEqualTo(plain);
    }

    private List<String> postings(String transcript, String name, long expected) throws IOException {
        byte[] bytes = transcript.getBytes(UTF_8);
        Source source =
                new Source(SourceName.transcript("claude", "one", "one", SourceName.Format.LINES), 0, "one", null);
        Decoder decoder = new Decoder(
                Agents.require("claude"),
                Checkpoint.start(source, new Extent(bytes.length, 0, 0)),
                new AdapterState(),
                null);
        try (ReaderCache readers = new ReaderCache(false);
                DiskIndex index = DiskIndex.create(Files.createDirectory(folder.resolve(name)), readers)) {
            index.expectBytes(expected);
            index.apply(decoder.decode(new ByteArrayInputStream(bytes), bytes.length));
            index.commit();
            LeafReader segment = index.reader().leaves().getFirst().reader();
            List<String> all = new ArrayList<>();
            for (String field : Schema.TEXTS) {
                NumericDocValues lengths = segment.getNormValues(field);
                while (lengths.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    all.add(field + " " + lengths.docID() + " has " + lengths.longValue());
                }
                for (TermsEnum terms = Terms.getTerms(segment, field).iterator(); terms.next() != null; ) {
                    all.add(field + " " + terms.term().utf8ToString() + " "
                            + places(terms.postings(null, PostingsEnum.POSITIONS)));
                }
            }
            return all;
        }
    }

    private static List<String> places(PostingsEnum postings) throws IOException {
        List<String> places = new ArrayList<>();
        while (postings.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            for (int left = postings.freq(); left > 0; left--) {
                places.add(postings.docID() + ":" + postings.nextPosition());
            }
        }
        return places;
    }
}
