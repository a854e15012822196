package dev.precedent.cli.manage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.operation.Context;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Runner;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.SessionManager;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A managed session that is about to be made.
 *
 * @param copiedFrom the id of the session that it is a copy of
 */
public record NewSession(
        String name,
        Agent agent,
        Path folder,
        @Nullable String systemPrompt,
        @Nullable String context,
        Json meta,
        @Nullable String copiedFrom) {
    public static final int MAX_TEXT_BYTES = 100_000;
    private static final int MAX_NAME_LENGTH = 100;

    /** The answer of {@code new} and {@code copy}. The session is its id, which keeps working if the agent chooses another. */
    public record Made(String session, String name, String agent, String cwd, boolean forked) {}

    public NewSession {
        name = name.strip();
        if (name.isEmpty()
                || name.length() > MAX_NAME_LENGTH
                || name.codePoints().anyMatch(Character::isISOControl)) {
            throw PrecedentException.usage("A name is one line of 1 to %d characters.".formatted(MAX_NAME_LENGTH));
        }
        if (systemPrompt != null && !RunnableAgents.requireRunner(agent).takesSystemPrompt()) {
            throw PrecedentException.usage(spell ->
                    "%s cannot be given a system prompt. Use %s.".formatted(agent.product(), spell.apply("context")));
        }
        for (String text :
                Stream.of(systemPrompt, context).filter(Objects::nonNull).toList()) {
            if (text.getBytes(UTF_8).length > MAX_TEXT_BYTES) {
                throw PrecedentException.limit(
                        "A system prompt or a context has at most %d bytes.".formatted(MAX_TEXT_BYTES));
            }
            if (text.isBlank() || text.indexOf('\0') >= 0) {
                throw PrecedentException.usage("A system prompt or a context must be text in UTF-8, and not empty.");
            }
        }
    }

    /** The real path of a folder that the user gave, as the agents record it. */
    public static Path folder(Path given, Context caller) {
        Path folder =
                Disk.resolved(caller.invocation().workingFolder().resolve(given).normalize());
        if (!Files.isDirectory(folder)) {
            throw PrecedentException.notFound("There is no folder %s.".formatted(folder));
        }
        return folder;
    }

    /** Throws if the name is taken or the agent is not installed. */
    void requirePossible(Context caller, SessionManager.View view) {
        view.requireSynced(folder);
        for (Session taken : view.sessions().namedExactly(name)) {
            throw PrecedentException.usage("The name '%s' is taken by %s. Choose another, or remove that session."
                    .formatted(name, taken.key()));
        }
        new Surroundings(caller)
                .located(
                        RunnableAgents.requireRunner(agent)
                                .command(new Runner.Run("", null, true, true, null, null, List.of(), null)),
                        agent);
    }

    public Made create(Context caller, SessionManager.View view) throws IOException {
        requirePossible(caller, view);
        return record(UUID.randomUUID().toString(), false, caller, view);
    }

    Made record(String id, boolean forked, Context caller, SessionManager.View view) throws IOException {
        view.logs()
                .merge(List.of(new LogRecord("session", caller)
                        .text("id", id)
                        .text("agent", agent.name())
                        .text("name", name)
                        .text("cwd", folder.toString())
                        .with("meta", meta)
                        .text("system_prompt", systemPrompt)
                        .text("context", context)
                        .text("copied_from", copiedFrom)
                        .json()));
        Redactor redactor = view.query().excerpts().redactor();
        return new Made(id, redactor.line(name), agent.name(), redactor.line(folder.toString()), forked);
    }
}
