package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.feature.audit.AuditRequest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Limits;
import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.core.request.Arguments;
import dev.precedent.indexer.testing.FaultyDisk;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.search.IndexSearcher;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** An answer says what it could not search, and what it searched but could not keep. */
class CoverageTest {
    @AutoClose
    private final TestHome bench = new TestHome();

    @Test
    void whatCannotBeArchivedIsSaidWithItsAge() throws IOException {
        bench.write(bench.claude(1), user("archived"));
        bench.sync();
        Instant written = Instant.now().minus(Duration.ofDays(9)).truncatedTo(ChronoUnit.SECONDS);
        Files.setLastModifiedTime(bench.write(bench.claude(2), user("waiting")), FileTime.from(written));
        Engine full = Engine.open(bench.settings()
                .store(new FaultyDisk(1, true).wrapPath(bench.store))
                .build());
        UnarchivedFiles expected = new UnarchivedFiles(1, written, "No space left on device");

        Answer<SearchResult> answer = full.run(Requests.search("waiting"));
        assertThat(answer.value().hits()).hasSize(1);
        assertThat(answer.coverage().unarchived()).isEqualTo(expected);
        assertThat(full.status(Filters.NONE).coverage().unarchived()).isEqualTo(expected);
        assertThat(full.doctor().findings().getFirst().message())
                .contains("searched but not archived, for at least 9 days");
        assertThat(bench.search("waiting").coverage().unarchived()).isNull();
    }

    @Test
    void aPathIsReadWhenAllElseIsUpToDate() {
        bench.write(bench.claude(1), user("known"));
        bench.sync();
        Path elsewhere =
                bench.write(bench.root.resolve("elsewhere/" + id(2) + ".jsonl"), with(user("new"), "sessionId", id(2)));
        assertThat(bench.precedent().sync(List.of(elsewhere), false).value().entriesAdded())
                .isEqualTo(1);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void filesWhoseNamesAreNotUtf8AreBothRead() throws IOException {
        Path folder = Files.createDirectories(bench.claude(1).getParent());
        bench.write(Path.of(URI.create(folder.toUri() + "notes%FE.jsonl")), user("first"));
        bench.write(Path.of(URI.create(folder.toUri() + "notes%FF.jsonl")), user("second"));
        assertThat(bench.texts("")).containsExactlyInAnyOrder("first", "second");
        assertThat(bench.hits("")).noneMatch(hit -> hit.is(Excerpt.Caveat.GONE));
    }

    @Test
    void aQueryReadsOnlyPartOfAFileOfVeryManyLines() {
        bench.write(bench.claude(1), user("known"));
        bench.sync();
        bench.write(
                bench.claude(2),
                IntStream.range(0, 20_000).mapToObj(i -> "x" + i + "\n").collect(joining()));
        Engine hurried =
                Engine.open(bench.settings().timeout(Duration.ofNanos(1)).build());
        assertThat(hurried.run(Requests.search("known")).coverage().complete()).isFalse();
        assertThat(TestHome.excerpts(bench.withoutSyncing().run(Requests.search("known"))))
                .hasSize(1);
        assertThat(bench.contents().entries()).hasSizeBetween(2, 10_000);
        bench.sync();
        assertThat(bench.contents().entries()).hasSize(20_001);
    }

    @Test
    void anAnswerThatRanOutOfTimeIsIncomplete() {
        bench.write(bench.claude(1), user("known"));
        bench.sync();
        Engine hurried =
                Engine.open(bench.settings().timeout(Duration.ofNanos(1)).build());
        assertThat(Stream.of(
                        hurried.audit(Requests.bind(AuditRequest.class, Arguments.of())),
                        hurried.run(Requests.grep("known")),
                        hurried.run(Requests.usage("day"))))
                .allSatisfy(answer -> assertThat(answer.coverage().gaps())
                        .extracting(Gap::detail)
                        .containsExactly(Gap.TIMED_OUT));
    }

    @Test
    void queriesThatWouldFillTheMemoryAreRefused() {
        bench.write(bench.claude(1), user("known"));
        assertThatThrownBy(() -> bench.precedent()
                        .run(Requests.search("/((a{1000}){1000}){1000}/").on("lucene")))
                .hasMessageContaining("counted repeats");
        assertThatThrownBy(() -> bench.precedent().run(Requests.grep("(a{1000}b{1000}){999}")))
                .hasMessageContaining("counted repeats");
        assertThatThrownBy(() -> bench.precedent()
                        .sql(
                                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i, zeroblob(100000) || i FROM n ORDER BY -i",
                                Filters.NONE))
                .hasMessageContaining("MB of memory");
    }

    @Test
    void aLongQueryLeavesLucenesClauseLimitAlone() {
        String words = IntStream.range(0, Limits.QUERY_WORDS)
                .mapToObj(i -> "someName" + i)
                .collect(joining(" "));
        bench.write(bench.claude(1), user(words));
        assertThat(bench.hits(words)).hasSize(1);
        assertThat(IndexSearcher.getMaxClauseCount()).isEqualTo(1024);
    }
}
