package dev.precedent;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.codex;
import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.model.Filters;
import dev.precedent.core.request.Parameter;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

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

    static Stream<Arguments> filters() {
        Lookup all = Lookup.of("");
        return Stream.of(
                filter("agent", all.agent("codex"), "from codex"),
                filter("session", all.session(id(2)), "scripted"),
                filter("lineage", all.lineage(id(1)).role("assistant"), "on a branch", "from a subagent"),
                filter("excludeSession", all.excludeSession(id(1)).role("user"), "scripted", "from codex"),
                filter("kind", all.kind("scripted"), "scripted"),
                filter("tool", all.tool("shell"), "make", "no rule"),
                filter("edited", all.edited("cart.py").role("tool_call"), "/work/shop/cart.py"),
                filter("ok", all.ok().role("tool_result"), "written"),
                filter("failed", all.failed(), "make", "no rule"),
                filter("model", all.model("gpt"), "from codex"),
                filter("branch", all.branch("fix"), "on a branch"));
    }

    private static Arguments filter(String name, Lookup lookup, String... texts) {
        return Arguments.of(Named.of(name, lookup), List.of(texts));
    }

    @ParameterizedTest
    @MethodSource("filters")
    void eachFilterSelectsItsPassages(Lookup lookup, List<String> texts) throws IOException {
        try (TestHome fixture = new TestHome()) {
            fixture.write(
                    fixture.claude(1),
                    user("first"),
                    with(assistant("on a branch"), "gitBranch", "fix"),
                    call("a", "Bash", "command", "make"),
                    result("a", "no rule", true),
                    call("b", "Write", "file_path", "/work/shop/cart.py"),
                    result("b", "written", false));
            fixture.write(fixture.beside(1, "subagents/agent-a1.jsonl"), assistant("from a subagent"));
            fixture.write(fixture.claude(2), with(user("scripted"), "entrypoint", "sdk-cli"));
            fixture.write(fixture.claude(4), assistant("unrelated"));
            fixture.write(
                    fixture.codex(3),
                    codexHeader(id(3), ""),
                    codex("turn_context", "'model':'gpt-6'"),
                    codexSays("user", "from codex"));
            assertThat(Precedent.open(fixture.home, fixture.store)
                            .search(lookup.limit(0))
                            .list())
                    .extracting(Passage::text)
                    .containsExactlyInAnyOrderElementsOf(texts);
        }
    }

    @Test
    void lookupOffersEveryFilter() {
        assertThat(Stream.of(Lookup.class.getMethods())
                        .map(method ->
                                method.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT)))
                .containsAll(Parameter.of(Filters.class).stream()
                        .map(Parameter::name)
                        .toList());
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
