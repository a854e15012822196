package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Projects, titles, kinds and the recap, through the command line. */
class DailyWorkTest extends WrittenHistory {
    private List<String> projects() {
        return run("projects", "--json").json().get("projects").items().stream()
                .map(project -> project.text("repository") + " " + project.number("sessions"))
                .toList();
    }

    private List<String> sessionFields(String field, String... filters) {
        String[] arguments = Stream.concat(Stream.of("sessions", "--json"), Stream.of(filters))
                .toArray(String[]::new);
        return run(arguments).json().get("sessions").items().reversed().stream()
                .map(session -> session.text(field))
                .toList();
    }

    @Test
    void worktreesSubfoldersAndClonesAreOneProject() throws IOException {
        codex("/home/dev/shop", "git@github.com:acme/shop.git");
        codex("/tmp/run-7", "https://token@github.com/Acme/Shop");
        for (String cwd : List.of(
                "/home/dev/shop/.claude/worktrees/1",
                "/home/dev/shop-worktrees/2/web",
                "/home/dev/shop/api",
                "/home/dev/.cursor/worktrees/shop/x1")) {
            claude(cwd, user("work in " + cwd));
        }
        claude(
                "/tmp/run-8",
                user("publish"),
                shell("git push", "To github.com:acme/shop.git\n   1111111..2222222  main -> main"));
        assertThat(projects()).containsExactly("github.com/acme/shop 7");
        assertThat(sessionFields("project", "--project", "acme/shop"))
                .hasSize(7)
                .contains("/tmp/run-7");
        assertThat(sessionFields("project", "--project", "shop-worktrees/2"))
                .containsExactly("/home/dev/shop-worktrees/2/web");
    }

    @Test
    void usageGroupsByRepository() throws IOException {
        String used = json(
                "'type':'assistant','message':{'id':%s,'content':'Yes.','usage':{'input_tokens':7,'output_tokens':1}}",
                "ID");
        claude("/w/shop", user("one"), used.replace("ID", "a"));
        claude("/w/shop/.worktrees/1", user("two"), used.replace("ID", "b"));
        assertThat(run("usage", "--by", "repository", "--json")
                        .json()
                        .get("groups")
                        .items())
                .singleElement()
                .satisfies(group -> assertThat(group.toString()).contains("\"/w/shop\"", "\"input\":14"));
    }

    @Test
    void unrelatedRepositoriesStayApart() throws IOException {
        codex("/workspace/api", "git@github.com:acme/api.git");
        codex("/workspace/api", "git@github.com:other/api.git");
        claude("/home/dev", user("tidy my files"));
        claude("/home/dev/a/api", user("use github.com/acme/api"));
        claude(
                "/home/dev/b/api",
                user("publish the docs"),
                shell("cd docs && git push", "To github.com:acme/docs.git\n * [new branch] x -> x"));
        assertThat(projects())
                .containsExactlyInAnyOrder(
                        "github.com/acme/api 1",
                        "github.com/other/api 1",
                        "/home/dev 1",
                        "/home/dev/a/api 1",
                        "/home/dev/b/api 1");
    }

    @Test
    void aFolderIsOneProjectInAllItsSpellings() throws IOException {
        for (String cwd : List.of(
                "C:\\Users\\dev\\shop",
                "/mnt/c/Users/dev/shop",
                "/c/users/dev/shop/",
                "\\\\wsl$\\Ubuntu\\srv\\blog",
                "/srv/blog")) {
            claude(cwd, user("work in " + cwd));
        }
        assertThat(projects()).containsExactly("\\\\wsl$\\Ubuntu\\srv\\blog 2", "C:\\Users\\dev\\shop 3");
    }

    @Test
    void whatTheDiskSaidOutlivesTheFolderAndTheIndex() throws IOException {
        Path here = repository("code/shop", "git@github.com:acme/shop.git");
        claude(
                repository("scratch/copy", "https://github.com/acme/shop")
                        .resolve("web")
                        .toString(),
                user("in a clone"));
        codex("/gone/1", "https://github.com/acme/shop.git");
        codex("/gone/shop", "https://github.com/other/shop.git");
        run("sync");
        Files.delete(folder.resolve("scratch/copy/.git/config"));
        assertThat(run("rebuild").status()).isZero();
        assertThat(runIn(here, "sessions", "--project", ".", "--json")
                        .get("sessions")
                        .items())
                .extracting(session -> session.text("repository"))
                .containsExactly("github.com/acme/shop", "github.com/acme/shop");
    }

    @Test
    void editedTakesFoldersGlobsAndOtherCheckouts() throws IOException {
        Path here = repository("code/shop", "git@github.com:acme/shop.git");
        codex("/ci/shop", "git@github.com:acme/shop.git");
        claude(
                "/ci/shop-worktrees/7",
                user("cart"),
                edit("/ci/shop-worktrees/7/src/cart/total.ts"),
                reply("Totals now round half up."));
        claude("/ci/shop", user("page"), edit("/ci/shop/app/[id]/page.tsx"), edit("/ci/shop/lib/src/cart/total.ts"));
        claude("/ci/blog", user("blog"), edit("/ci/blog/src/cart/total.ts"));
        assertThat(sessionFields("title", "--edited", "src/cart/")).containsExactly("cart", "page", "blog");
        assertThat(sessionFields("title", "--edited", "app/**/*.{tsx,jsx}")).containsExactly("page");
        assertThat(sessionFields("title", "--edited", "[id]/page.tsx")).containsExactly("page");
        assertThat(sessionFields("title", "--edited", "/ci/shop/src/cart/total.ts"))
                .containsExactly("cart");
        assertThat(sessionFields("title", "--edited", here + "/src")).containsExactly("cart");
        assertThat(run("trail", "--edited", "/ci/shop/src").out())
                .contains("1 exchange", "user  cart", "round half up");
        assertThat(run("trail", "round", "--edited", "total.ts").out()).contains("1 exchange", "half up");
    }

    @Test
    void titlesPassOverBarePromptsAndCanBeTypedBack() throws IOException {
        claude(
                "/w/shop",
                user("hi"),
                reply("Hello."),
                user("ok"),
                user("Fix https://github.com/acme/shop/issues/1104 today"));
        claude("/w/shop", user("hi"));
        claude("/w/shop", reply("I will map the cart module."));
        assertThat(sessionFields("title")).containsExactly("Fix shop#1104 today", "hi", "I will map the cart module.");
        assertThat(run("sessions", "shop#1104").out()).contains("warning: that folder is gone");
    }

    @Test
    void workersAreNotInteractive() throws IOException {
        claude("/w/shop", user("start a worker"), shell("tmux new-window 'codex \"$(cat task.md)\"'", "started"));
        codex("/w/shop", "");
        seconds += 600;
        codex("/w/shop", "");
        claude("/w/shop", user("<teammate-message teammate_id=\"team-lead\">Audit the cart.</teammate-message>"));
        assertThat(sessionFields("kind")).containsExactly("interactive", "scripted", "interactive", "subagent");
        assertThat(sessionFields("title").getLast()).isEqualTo("Audit the cart.");
    }

    @Test
    void theRecapGivesRequestsOutcomesCommitsAndPullRequests() throws IOException {
        claude(
                "/w/shop",
                user("Cap the backoff"),
                reply("I would cap it at 30 s."),
                user("ok"),
                edit("/w/shop/retry.go"),
                reply("Done!\n\nThe backoff now stops at **30 s**."),
                user("commit and push"),
                shell("git commit -m wip", "[main 1111111] wip"),
                shell("git -C . commit --amend -m 'Cap the backoff'", "[main 2222222] Cap the backoff"),
                shell("git commit -q -m \"$(cat <<'EOF'\nAdd a test\n\nWhy.\nEOF\n)\"", ""),
                shell("git commit -m nothing", "nothing to commit, working tree clean"),
                shell("git log -1 | cat", "[main 3333333] not ours"),
                shell("gh pr create --title 'Cap it'", "https://github.com/acme/shop/pull/12"),
                shell("gh pr merge 12 --squash", "ok"),
                reply("Merged."));
        seconds += 2 * 86_400;
        claude("/w/shop/.worktrees/a", user("Why is password=hunter2secret in the log?"));
        assertThat(run("recap", "--since", "2026-03")
                        .out()
                        .replaceAll(" \\[\\w{10}:\\d+]", " REF")
                        .replaceAll("password=\\S+", "MASKED"))
                .startsWith("""
        2 sessions in 1 project from 2026-03-01: 2 commits, 1 pull request

        shop
          Mon 2026-03-02
            - Cap the backoff REF (1 file edited)
              The backoff now stops at 30 s. REF
            - opened shop#12: Cap it REF
            - merged shop#12: Cap it REF
            - commit 2222222: Cap the backoff REF
            - commit: Add a test REF
          Wed 2026-03-04
            - Why is MASKED in the log? REF
        """);
        assertThat(run("recap", "--since", "2026-03", "--json").out())
                .contains("\"days\":[{\"date\":\"2026-03-02\"")
                .doesNotContain("hunter2");
        assertThat(run("recap", "--since", "2026-03", "--max-chars", "420").out())
                .hasSizeLessThanOrEqualTo(420)
                .contains("30 s", "Wed 2026-03-04", "left out");
        assertThat(run("recap", "--until", "2026-02").status()).isEqualTo(1);
    }

    @Test
    void exportWritesToStandardOutput() throws IOException {
        claude("/w/shop", user("Cap the backoff"));
        Terminal.Result markdown = run("export", "--out", "-");
        assertThat(markdown.out())
                .startsWith("<!--")
                .contains("Cap the backoff")
                .doesNotContain("wrote");
        assertThat(markdown.err()).contains("wrote to standard output: 1 session");
        assertThat(run("export", "--out", "-", "--as", "html").out()).containsIgnoringCase("<!doctype html>");
        assertThat(run("export", "--out", "-", "--json").status()).isEqualTo(2);
    }

    @Test
    void sharedFoldersAndNestedClonesJoinNothing() throws IOException {
        Function<String, String> push =
                remote -> shell("git push", "To github.com:" + remote + ".git\n   1111111..2222222  main -> main");
        claude("/home/dev/code/.worktrees/shop/fix", user("one"));
        claude("/home/dev/code/taxes", user("two"));
        claude("/srv/mono", user("three"));
        claude("/srv/mono/deps/lib", user("four"), push.apply("x/lib"));
        claude("/workspace", user("five"), push.apply("acme/alpha"));
        claude("/workspace", user("six"), push.apply("other/beta"));
        claude("/a/b/frontend", user("as in github.com/grafana/frontend"));
        assertThat(projects())
                .containsExactlyInAnyOrder(
                        "/home/dev/code 1",
                        "/home/dev/code/taxes 1",
                        "/srv/mono 1",
                        "github.com/x/lib 1",
                        "github.com/acme/alpha 1",
                        "github.com/other/beta 1",
                        "/a/b/frontend 1");
    }

    @Test
    void excludingTheMountFolderCoversItsDrives() throws IOException {
        write("home/.config/precedent/config", "exclude = /mnt\n");
        claude("/mnt/c/work/private", user("secret plans"));
        claude("/w/shop", user("open plans"));
        assertThat(sessionFields("title")).containsExactly("open plans");
    }

    @Test
    void aRecapKeepsRequestsThatOnlyLookLikeFollowUps() throws IOException {
        claude(
                "/w/shop",
                user("<rect x=\"1\"/>\n".repeat(3000) + "Draw this"),
                reply("Drawn."),
                user("Push notifications are broken"),
                reply("Two causes."),
                user("fix both"),
                edit("/w/shop/a"),
                reply("Mended."));
        assertThat(run("recap", "--since", "2026-03").out())
                .contains("- Push notifications are broken", "Mended.")
                .doesNotContain("fix both");
    }

    @Test
    void aPoliteRefusalIsNoApproval() throws IOException {
        claude(
                "/w/shop",
                user("Tidy the schema"),
                reply("I can drop the orders table. Shall I go ahead?"),
                user("Please, don't do that."));
        assertThat(run("handoff", "s0").out()).contains("don't do that").doesNotContain("approved");
    }
}
