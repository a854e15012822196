package dev.precedent.core.agent.codex;

import dev.precedent.core.agent.adapter.CommandWords;
import dev.precedent.core.agent.adapter.Runner;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.util.List;
import java.util.Optional;

/** Runs Codex. */
final class CodexRunner implements Runner {
    /** Without it, a headless run refuses a folder that is no repository. The sandbox and approvals stay as they are. */
    private static final String ANY_FOLDER = "--skip-git-repo-check";

    @Override
    public List<String> command(Run run) {
        String prompt = run.systemPrompt();
        // A JSON string is a TOML one too, unless it holds the character DEL.
        CommandWords words = new CommandWords("codex")
                .when(run.headless(), "exec", ANY_FOLDER)
                .when(!run.headless() && !run.first(), "resume", run.id())
                .option("--model", run.model())
                .option(
                        "-c",
                        prompt == null
                                ? null
                                : "developer_instructions="
                                        + Json.of(prompt).toString().replace("\177", "\\u007f"))
                .add(run.flags());
        return (run.headless()
                        ? words.when(!run.first(), "resume", run.id()).add(List.of("-"))
                        : words.option("--", run.message()))
                .list();
    }

    @Override
    public boolean takesId() {
        return false;
    }

    @Override
    public boolean takesSystemPrompt() {
        return true;
    }

    @Override
    public Optional<Fork> fork(String id, String file, String newId, String name) {
        return Optional.of(new Fork(List.of("codex", "exec", ANY_FOLDER, "--json", "fork", id), ""));
    }

    @Override
    public Optional<String> forkId(String output) {
        return output.lines()
                .flatMap(line -> JsonReader.parse(line).stream())
                .filter(event -> event.get("type").is("thread.started"))
                .map(event -> event.text("thread_id"))
                .findFirst();
    }

    @Override
    public boolean isShared(String commandLine) {
        return commandLine.matches("(?s)[^ ]*/codex[^ /]* (?:-\\S+ )*app-server\\b.*");
    }

    @Override
    public boolean forksNeedParent() {
        return true;
    }
}
