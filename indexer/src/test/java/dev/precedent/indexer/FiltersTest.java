package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.codex;
import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static dev.precedent.indexer.testing.Requests.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.request.Arguments;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FiltersTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private List<String> selected(Arguments filters) {
        return fixture.hits("", filters).stream().map(Excerpt::text).toList();
    }

    @Test
    void theProjectIsTheRecordedFolderInANormalForm() {
        fixture.write(fixture.claude(1), with(user("dashed"), "cwd", "/work/a-b"));
        fixture.write(fixture.claude(2), with(user("nested"), "cwd", "/work/a/b"));
        fixture.write(fixture.claude(3), with(user("backslashes"), "cwd", "C:\\Code\\Shop\\"));
        fixture.write(fixture.claude(4), with(user("slashes"), "cwd", "c:/code/shop"));
        assertThat(selected(where("project", "a/b"))).containsExactly("nested");
        assertThat(selected(where("project", "C:\\code\\shop"))).containsExactly("slashes", "backslashes");
    }

    @Test
    void theCurrentRepositoryIncludesItsWorktreesEvenAfterTheyAreRemoved() throws IOException {
        Path main = fixture.root.resolve("shop");
        Path worktree = fixture.root.resolve("feature");
        fixture.write(main.resolve(".git/worktrees/feature/gitdir"), worktree + "/.git\n");
        fixture.write(worktree.resolve(".git"), "gitdir: " + main + "/.git/worktrees/feature\n");
        fixture.write(fixture.claude(1), with(user("plum in subfolder"), "cwd", main + "/src"));
        fixture.write(fixture.claude(2), with(user("plum in worktree"), "cwd", worktree.toString()));
        fixture.write(fixture.claude(3), with(user("plum in neighbour"), "cwd", main + "2"));
        fixture.write(fixture.claude(4), with(user("plum in namesake"), "cwd", "/elsewhere/shop"));
        fixture.sync();
        Disk.deleteTree(worktree);
        Disk.deleteTree(main.resolve(".git/worktrees"));
        fixture.precedent().rebuild();

        Engine inside = Engine.open(Settings.builder(Map.of(), main.resolve("src"))
                .home(fixture.home)
                .store(fixture.store)
                .build());
        Answer<SearchResult> answer = inside.run(Requests.search("plum").with(where("project", ".")));
        assertThat(TestHome.excerpts(answer))
                .extracting(Excerpt::text)
                .containsExactlyInAnyOrder("plum in subfolder", "plum in worktree");
        assertThat(answer.value().notes()).singleElement().asString().contains("/elsewhere/shop");
    }

    @Test
    void eachFilterSelectsItsOwn() {
        fixture.write(
                fixture.claude(1),
                with(with(user("scripted"), "entrypoint", "sdk-cli"), "timestamp", "2026-01-05T00:00:00Z"),
                with(assistant("on a branch"), "gitBranch", "fix"));
        fixture.write(
                fixture.codex(2),
                codexHeader(id(2), ""),
                codex("turn_context", "'model':'gpt-6'"),
                codexSays("user", "from codex"));
        assertThat(selected(where("agent", "codex"))).containsExactly("from codex");
        assertThat(selected(where("model", "opus"))).containsExactly("on a branch", "scripted");
        assertThat(selected(where("branch", "fix"))).containsExactly("on a branch");
        assertThat(selected(where("kind", SessionKind.SCRIPTED).with("role", Role.USER)))
                .containsExactly("scripted");
        assertThat(selected(where("until", Instant.parse("2026-02-01T00:00:00Z"))))
                .containsExactly("scripted");
        assertThat(selected(where("since", Instant.parse("2026-02-01T00:00:00Z"))
                        .with("exclude_session", "from codex")
                        .with("exclude_session", "nobody")))
                .containsExactly("on a branch");
    }

    @Test
    void aValueThatNamesNothingIsAnErrorOnlyWithCompleteCoverage() {
        fixture.write(fixture.claude(1), user("hello"));
        assertThatThrownBy(() -> selected(where("project", "shoop")))
                .hasMessageContaining("The nearest are: /work/shop");
        fixture.write(fixture.claude(2), "{\"half");
        assertThat(selected(where("project", "shoop"))).isEmpty();
    }

    @Test
    void anAmbiguousSessionListsItsCandidates() {
        fixture.write(fixture.claude(1), user("one"));
        fixture.write(fixture.claude(2), user("two"));
        assertThatThrownBy(() -> selected(where("session", "0000000"))).hasMessageContainingAll(id(1), id(2));
        assertThat(selected(where("session", "00000002"))).containsExactly("two");
    }

    @Test
    void aGapCountsUnlessTheFiltersCertainlyExcludeIt() {
        fixture.write(fixture.claude(1), user("here"));
        fixture.write(fixture.claude(2), with(user("there"), "cwd", "/work/blog"), "{\"half");
        Function<String, Coverage> coverage = project -> fixture.precedent()
                .run(Requests.search("").with(where("project", project)))
                .coverage();
        assertThat(coverage.apply("shop")).returns(true, Coverage::complete).returns(1, Coverage::files);
        assertThat(coverage.apply("blog").complete()).isFalse();
    }
}
