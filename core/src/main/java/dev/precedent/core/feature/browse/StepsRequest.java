package dev.precedent.core.feature.browse;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.read.ReadTarget;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.request.TeamSwitch;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a page of a session's steps. The result is empty if the session still has the version {@code known}.
 *
 * @param ref a target as for {@code read}
 * @param page by default the one that holds the target; one past the end means the last
 * @param whole the index of the only step to return, with much more of its text
 */
public record StepsRequest(
        @Param(positional = true, required = true) String ref,
        @Param @Nullable Integer page,
        @Param @Nullable Integer whole,
        @Param @Nullable String known,
        TeamSwitch team)
        implements QueryRequest<Optional<StepPage>> {
    private static final int PAGE_SIZE = 100;

    @Override
    public Filters filters() {
        return Filters.NONE;
    }

    @Override
    public boolean includesTeam() {
        return team.on();
    }

    @Override
    public Optional<StepPage> run(QueryContext context) throws IOException {
        History history = context.history();
        ReadTarget target = ReadTarget.parse(ref, history);
        String version = version(target.session());
        if (version.equals(known)) {
            return Optional.empty();
        }
        Conversation conversation = Conversation.of(target, history);
        int size = conversation.rows().size();
        Integer named = conversation.target() == null ? null : conversation.stepOf(conversation.target(), history);
        int pages = Math.max(1, Math.ceilDiv(size, PAGE_SIZE));
        int number = Math.min(pages - 1, requireNonNullElse(page, requireNonNullElse(named, 0) / PAGE_SIZE));
        int first = requireNonNullElse(whole, number * PAGE_SIZE);
        int end = (int) Math.min(size, (long) first + (whole == null ? PAGE_SIZE : 1));
        StepLoader loader = new StepLoader(
                history,
                context.excerpts(),
                conversation,
                target instanceof ReadTarget.Around around ? around.ref() : null,
                whole != null);
        return Optional.of(
                new StepPage(version, number, pages, named, conversation.fileAlone(), loader.load(first, end)));
    }

    private static String version(Session session) {
        return Integer.toHexString(Objects.hash(
                session.counts(),
                session.sources().stream()
                        .map(source -> List.of(source.key(), source.position()))
                        .toList()));
    }
}
