package dev.precedent.cli.manage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.render.HandoffView;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Runner;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.handoff.HandoffRequest;
import dev.precedent.core.index.ManagedSessions;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Caller;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.SessionManager;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a session: by its agent's own fork where that can be done, and else by a handoff. */
public record Copier(Context context, SessionManager.View view, Session source) {
    private static final Duration FORK_WAIT = Duration.ofMinutes(2);
    private static final int HANDOFF_CHARACTERS = 12_000;

    /** Each of the values that is null is taken from the source. */
    public NewSession.Made copy(
            @Nullable String name, @Nullable Agent agent, @Nullable Path folder, @Nullable String added)
            throws IOException {
        Optional<SessionLog> log = view.sessions().managed().logOf(source);
        Agent target = agent != null ? agent : Agents.require(source.agent());
        Runner runner = RunnableAgents.requireRunner(target);
        Path place = folder != null ? folder : new Surroundings(context).folder(source.project());
        String prompt = log.map(SessionLog::systemPrompt).orElse(null);
        String chosen = name != null
                ? name
                : freeName(log.map(SessionLog::name).orElse(source.key().toString()));
        String id = UUID.randomUUID().toString();
        boolean written = view.sessions().has(source.key());
        Optional<Runner.Fork> fork = written
                        && folder == null
                        && target.name().equals(source.agent())
                        && source.kind() != SessionKind.SUBAGENT
                ? view.files()
                        .latest(source)
                        .flatMap(file -> runner.fork(source.id(), file.toString(), id, chosen.strip()))
                : Optional.empty();

        List<@Nullable String> parts = new ArrayList<>();
        if (prompt != null && !runner.takesSystemPrompt()) {
            context.printer()
                    .notice("precedent: %s takes no system prompt, so it gets the session's as context."
                            .formatted(target.product()));
            parts.add(prompt);
        }
        parts.add(
                log.isEmpty()
                                || (fork.isPresent()
                                        && ManagedSessions.marked(
                                                        log.get(), view.query().history())
                                                .contains(source))
                        ? null
                        : log.get().context());
        parts.add(written && fork.isEmpty() ? handoff() : null);
        parts.add(added);
        String text = parts.stream().filter(Objects::nonNull).collect(joining("\n\n"));
        NewSession copy = new NewSession(
                chosen,
                target,
                place,
                runner.takesSystemPrompt() ? prompt : null,
                text.isBlank() ? null : text,
                log.map(one -> one.header().get("meta")).filter(Json::isObject).orElse(Json.object(Map.of())),
                source.id());
        if (fork.isEmpty()) {
            return copy.create(context, view);
        }
        copy.requirePossible(context, view);
        Waker.requireUsableId(source, target);
        view.files()
                .restore(source)
                .forEach(file -> context.printer()
                        .notice("precedent: put back "
                                + view.query().excerpts().redactor().line(file.toString())));
        String output = run(fork.get(), target, place);
        return copy.record(
                runner.takesId() ? id : runner.forkId(output).orElseThrow(() -> failure(target, output)),
                true,
                context,
                view);
    }

    private String freeName(String original) {
        String base = original.substring(0, Unicode.advance(original, 0, 40)) + "-copy";
        return Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? base : base + "-" + number)
                .filter(name -> view.sessions().namedExactly(name).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private String handoff() throws IOException {
        Invocation invocation = context.invocation();
        HandoffRequest request = new HandoffRequest(
                source.key().toString(),
                Filters.NONE,
                new Budget(HANDOFF_CHARACTERS),
                new Caller(Map.of(), true, invocation.workingFolder(), invocation.clock()));
        return HandoffView.of(
                new Answer<>(request.run(view.query()), view.query().coverage()),
                HANDOFF_CHARACTERS,
                context.style().withoutColour());
    }

    /** Returns what it printed. */
    private String run(Runner.Fork fork, Agent agent, Path folder) throws IOException {
        Surroundings surroundings = new Surroundings(context);
        ProcessBuilder builder = new ProcessBuilder(surroundings.located(fork.command(), agent))
                .directory(folder.toFile())
                .redirectErrorStream(true);
        Supervisor.setEnvironment(builder, surroundings.environment(folder));
        Process process = builder.start();
        CompletableFuture<String> output = CompletableFuture.supplyAsync(
                () -> process.inputReader(UTF_8).lines().collect(joining("\n")),
                task -> Thread.ofPlatform().daemon().start(task));
        try (OutputStream in = process.getOutputStream()) {
            in.write(fork.input().getBytes(UTF_8));
        }
        if (process.onExit()
                .completeOnTimeout(process, FORK_WAIT.toSeconds(), TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            new ProcessTree(process.toHandle(), null).end();
            throw failure(agent, "It did not end.");
        }
        String printed = output.completeOnTimeout("", 5, TimeUnit.SECONDS).join();
        if (process.exitValue() != 0) {
            throw failure(agent, printed);
        }
        return printed;
    }

    private static PrecedentException failure(Agent agent, String output) {
        return new PrecedentException(
                PrecedentException.Kind.IO,
                "%s could not fork the session. With --cwd, a copy starts from the handoff instead.\n%s"
                        .formatted(agent.product(), output.strip()));
    }
}
