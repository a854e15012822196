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
    private final TestHome fixture = new TestHome();

    @Test
    void unarchivedFilesAreReportedWithTheirAge() throws IOException {
        fixture.write(fixture.claude(1), user("archived"));
        fixture.sync();
        Instant written = Instant.now().minus(Duration.ofDays(9)).truncatedTo(ChronoUnit.SECONDS);
        Files.setLastModifiedTime(fixture.write(fixture.claude(2), user("waiting")), FileTime.from(written));
        Engine full = Engine.open(fixture.settings()
                .store(new FaultyDisk(1, true).wrapPath(fixture.store))
                .build());
        UnarchivedFiles expected = new UnarchivedFiles(1, written, "No space left on device");

        Answer<SearchResult> answer = full.run(Requests.search("waiting"));
        assertThat(answer.value().hits()).hasSize(1);
        assertThat(answer.coverage().unarchived()).isEqualTo(expected);
        assertThat(full.status(Filters.NONE).coverage().unarchived()).isEqualTo(expected);
        assertThat(full.doctor().findings().getFirst().message())
                .contains("searched but not archived, for at least 9 days");
        assertThat(fixture.search("waiting").coverage().unarchived()).isNull();
    }

    @Test
    void aPathIsReadWhenAllElseIsUpToDate() {
        fixture.write(fixture.claude(1), user("known"));
        fixture.sync();
        Path elsewhere = fixture.write(
                fixture.root.resolve("elsewhere/" + id(2) + ".jsonl"), with(user("new"), "sessionId", id(2)));
        assertThat(fixture.precedent().sync(List.of(elsewhere), false).value().entriesAdded())
                .isEqualTo(1);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void filesWhoseNamesAreNotUtf8AreBothRead() throws IOException {
        Path folder = Files.createDirectories(fixture.claude(1).getParent());
        fixture.write(Path.of(URI.create(folder.toUri() + "notes%FE.jsonl")), user("first"));
        fixture.write(Path.of(URI.create(folder.toUri() + "notes%FF.jsonl")), user("second"));
        assertThat(fixture.texts("")).containsExactlyInAnyOrder("first", "second");
        assertThat(fixture.hits("")).noneMatch(hit -> hit.is(Excerpt.Caveat.GONE));
    }

    @Test
    void aQueryReadsOnlyPartOfAFileOfVeryManyLines() {
        fixture.write(fixture.claude(1), user("known"));
        fixture.sync();
        fixture.write(
                fixture.claude(2),
                IntStream.range(0, 20_000).mapToObj(i -> "x" + i + "\n").collect(joining()));
        Engine hurried =
                Engine.open(fixture.settings().timeout(Duration.ofNanos(1)).build());
        assertThat(hurried.run(Requests.search("known")).coverage().complete()).isFalse();
        assertThat(TestHome.excerpts(fixture.withoutSyncing().run(Requests.search("known"))))
                .hasSize(1);
        assertThat(fixture.contents().entries()).hasSizeBetween(2, 10_000);
        fixture.sync();
        assertThat(fixture.contents().entries()).hasSize(20_001);
    }

    @Test
    void anAnswerThatRanOutOfTimeIsIncomplete() {
        fixture.write(fixture.claude(1), user("known"));
        fixture.sync();
        Engine hurried =
                Engine.open(fixture.settings().timeout(Duration.ofNanos(1)).build());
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
        fixture.write(fixture.claude(1), user("known"));
        assertThatThrownBy(() -> fixture.precedent()
                        .run(Requests.search("/((a{1000}){1000}){1000}/").on("lucene")))
                .hasMessageContaining("counted repeats");
        assertThatThrownBy(() -> fixture.precedent().run(Requests.grep("(a{1000}b{1000}){999}")))
                .hasMessageContaining("counted repeats");
        assertThatThrownBy(() -> fixture.precedent()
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
        fixture.write(fixture.claude(1), user(words));
        assertThat(fixture.hits(words)).hasSize(1);
        assertThat(IndexSearcher.getMaxClauseCount()).isEqualTo(1024);
    }
}
