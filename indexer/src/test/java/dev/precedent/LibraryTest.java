package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.indexer.testing.TestHome;
import java.lang.reflect.Executable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryTest {
    @TempDir
    Path folder;

    @Test
    void theExampleInTheDocsCompilesAndPrintsWhatTheyShow() throws Exception {
        String page = Files.readString(Path.of("../docs/library.md"));
        Path source = Files.writeString(folder.resolve("Example.java"), block(page, "java"));
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString(),
                        TestHome.FIXTURES.resolve("demo").toString(),
                        folder.resolve("store").toString())
                .redirectError(folder.resolve("errors").toFile())
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .as(Files.readString(folder.resolve("errors")))
                .isEqualTo(block(page, "text"));
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void itFiltersReadsAndExplainsItsFailures() {
        Precedent history = Precedent.open(TestHome.FIXTURES.resolve("demo"), folder);
        Passage hit = history.search(Lookup.of("checklist")
                        .project("shop")
                        .role("user")
                        .since("2026-03-19")
                        .until("2026-03-19")
                        .limit(1))
                .list()
                .getFirst();
        assertThat(hit)
                .returns("codex", Passage::agent)
                .returns(Optional.of("Simplify payment client"), Passage::title);
        assertThat(history.read(hit.ref()).list())
                .extracting(Passage::text)
                .contains(hit.text())
                .hasSizeGreaterThan(1);
        assertThat(history.search("checklist unicorn").isPartial()).isTrue();
        assertThatThrownBy(() -> history.search(Lookup.of("x").since("whenever")))
                .isInstanceOfSatisfying(
                        HistoryException.class,
                        failure -> assertThat(failure.kind()).isEqualTo("usage"));
    }

    @Test
    void noInternalTypeShowsInAPublicSignature() {
        for (Class<?> type : List.of(
                Precedent.class,
                Lookup.class,
                Passages.class,
                Passage.class,
                Completeness.class,
                HistoryException.class)) {
            assertThat(Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getConstructors()))
                            .map(Executable::toGenericString))
                    .noneMatch(signature -> signature.matches(".*dev\\.precedent\\.[a-z].*"));
        }
    }

    private static String block(String page, String language) {
        int start = page.indexOf("```" + language + "\n") + language.length() + 4;
        return page.substring(start, page.indexOf("```", start));
    }
}
