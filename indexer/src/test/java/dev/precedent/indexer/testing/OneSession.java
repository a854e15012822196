package dev.precedent.indexer.testing;

import static dev.precedent.indexer.testing.Requests.where;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.feature.usage.UsageTotal;
import dev.precedent.core.request.Arguments;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one transcript comes to. It is read twice, whole and a line at a time, and both must agree.
 *
 * @param said each entry but the boilerplate, as "role: text", with "undone" after the role of an abandoned one
 */
public record OneSession(List<String> said, @Nullable String title, UsageTotal usage, long unparsed) {
    public static final String CLAUDE = ".claude/projects/-work-shop/" + Lines.id(1) + ".jsonl";
    public static final String CODEX =
            ".codex/sessions/2026/03/01/rollout-2026-03-01T10-00-00-" + Lines.id(1) + ".jsonl";
    public static final String GEMINI = ".gemini/tmp/shop/chats/session-2026-03-01T10-00-00000001.jsonl";
    public static final String COPILOT = ".copilot/session-state/" + Lines.id(1) + "/events.jsonl";
    public static final String PI = ".pi/agent/sessions/--work-shop--/2026-03-01_" + Lines.id(1) + ".jsonl";

    public static OneSession of(String file, String... lines) {
        try (TestHome whole = new TestHome();
                TestHome split = new TestHome()) {
            for (String line : lines) {
                split.append(split.home.resolve(file), line);
                split.sync();
            }
            whole.write(whole.home.resolve(file), lines);
            whole.sync();
            split.contents().assertSameAs(whole.contents());
            return of(whole);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** All that a fixture holds, in the order of its sources and lines. */
    public static OneSession of(TestHome fixture) {
        Arguments filters = where("role", "user,assistant,thinking,tool_call,tool_result,summary,unparsed");
        Answer<SearchResult> answer =
                fixture.precedent().run(Requests.search("").with(filters).page(0, null));
        List<Excerpt> entries = TestHome.excerpts(answer).stream()
                .sorted(Comparator.comparing(Excerpt::file)
                        .thenComparingLong(entry -> entry.ref().line())
                        .thenComparingInt(Excerpt::part))
                .toList();
        return new OneSession(
                entries.stream()
                        .map(entry -> entry.role().label()
                                + (entry.is(Excerpt.Caveat.ABANDONED) ? " undone: " : ": ")
                                + entry.text())
                        .toList(),
                entries.isEmpty() ? null : entries.getFirst().session().title(),
                fixture.precedent().run(Requests.usage("agent")).value().total(),
                answer.coverage().unparsed());
    }
}
