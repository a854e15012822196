package dev.precedent.indexer.team.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.config.TeamCredentials;
import dev.precedent.indexer.config.TeamSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.opensearch.OpenSearchClient;
import org.opensearch.client.opensearch._types.ErrorCause;
import org.opensearch.client.opensearch._types.OpenSearchException;
import org.opensearch.client.transport.OpenSearchTransport;

/** Sends requests to the team's cluster, each within a time limit. Every failure of the cluster is a {@link ClusterException}. Not thread-safe. */
public final class Cluster implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
    private static final int MAX_CAUSE_LENGTH = 300;

    public interface Request<T> {
        T send(OpenSearchClient client) throws IOException;
    }

    private final TeamCredentials credentials;
    private final Supplier<Deadline> limit;
    private final boolean repeats;
    private final OpenSearchTransport transport;
    private volatile int lastStatus;
    private volatile Duration retryAfter = Duration.ZERO;
    private boolean hasAnswered;

    private Cluster(
            TeamSettings settings,
            TeamCredentials credentials,
            Supplier<Deadline> limit,
            Duration silence,
            boolean repeats) {
        Transports.requireSafe(settings, credentials);
        this.credentials = credentials;
        this.limit = limit;
        this.repeats = repeats;
        transport = Transports.open(settings, credentials, silence, this::observe);
    }

    /** All requests share the time, and none is repeated. */
    public static Cluster forQuery(TeamSettings settings, TeamCredentials credentials, Duration time, Deadline stop) {
        Deadline deadline = Deadline.after(time).or(stop);
        return new Cluster(settings, credentials, () -> deadline, time.dividedBy(4), false);
    }

    /** Each request has the whole time, and is repeated while the cluster is busy or a node is away. */
    public static Cluster forChanges(TeamSettings settings, TeamCredentials credentials, Duration time, Deadline stop) {
        return new Cluster(settings, credentials, () -> Deadline.after(time).or(stop), time.dividedBy(2), true);
    }

    private void observe(HttpResponse response) {
        Header header = response.getFirstHeader("Retry-After");
        lastStatus = response.getCode();
        retryAfter = Duration.ofSeconds(
                header != null && header.getValue().matches("\\d{1,6}") ? Long.parseLong(header.getValue()) : 0);
    }

    public <T> T send(Request<T> request) {
        Deadline deadline = newDeadline();
        for (int attempt = 0; ; attempt++) {
            try {
                T response = sendOnce(request, deadline);
                hasAnswered = true;
                return response;
            } catch (ClusterException e) {
                boolean temporary = e.status() == ClusterException.NO_STATUS
                        ? hasAnswered
                        : ClusterException.isTemporary(e.status());
                if (!repeats || !temporary || !pause(attempt, deadline)) {
                    throw e;
                }
            }
        }
    }

    public Deadline newDeadline() {
        return limit.get();
    }

    /** Waits before a further attempt: as long as the cluster asked, and longer each time. False if the deadline has passed. */
    public boolean pause(int attempt, Deadline deadline) {
        long longest = Math.min(LONGEST_PAUSE.toMillis(), FIRST_PAUSE.toMillis() << Math.min(attempt, 10));
        Deadline end = Deadline.after(
                        retryAfter.plusMillis(ThreadLocalRandom.current().nextLong(longest / 2, longest)))
                .or(deadline);
        while (!end.passed()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        return !deadline.passed();
    }

    /** On a thread of its own, since no timeout of the client covers the lookup of a name or a response that trickles in. */
    private <T> T sendOnce(Request<T> request, Deadline deadline) {
        lastStatus = ClusterException.NO_STATUS;
        FutureTask<T> response = new FutureTask<>(() -> request.send(new OpenSearchClient(transport)));
        Thread sender = Thread.ofPlatform().daemon().name("precedent-team").start(response);
        try {
            while (!sender.join(POLL)) {
                if (deadline.passed()) {
                    response.cancel(true);
                    throw new ClusterException("no answer in time");
                }
            }
            return response.get();
        } catch (ExecutionException e) {
            throw explain(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClusterException("the thread was interrupted");
        }
    }

    private ClusterException explain(Throwable failure) {
        if (failure instanceof ClusterException known) {
            return known;
        }
        int status = lastStatus;
        if (failure instanceof OpenSearchException refusal && status != 401 && status != 403) {
            return hasAnswered || ClusterException.isTemporary(status)
                    ? failure(status, refusal.error())
                    : new ClusterException(failure(status, refusal.error()).getMessage() + "; check team.url", status);
        }
        Throwable root = failure;
        boolean tls = false;
        for (; root.getCause() != null; root = root.getCause()) {
            tls |= root instanceof SSLException;
        }
        String detail =
                safe(requireNonNullElse(root.getMessage(), root.getClass().getSimpleName()));
        if (tls || root instanceof SSLException) {
            return new ClusterException("TLS failed: %s; check team.url and team.ca".formatted(detail));
        }
        return switch (status) {
            case ClusterException.NO_STATUS -> new ClusterException("no connection: " + detail, status);
            case 200 ->
                new ClusterException("the answer was cut off, or is not OpenSearch's", ClusterException.NO_STATUS);
            case 401 ->
                new ClusterException(
                        "HTTP 401, not signed in; check PRECEDENT_TEAM_USER and PRECEDENT_TEAM_PASSWORD, or PRECEDENT_TEAM_TOKEN",
                        status);
            case 403 -> new ClusterException("HTTP 403, this user may not do that", status);
            default ->
                new ClusterException(
                        "HTTP " + status
                                + (ClusterException.isTemporary(status) ? ", busy or unavailable" : "; check team.url"),
                        status);
        };
    }

    /** For an error that the cluster has reported. */
    public ClusterException failure(int status, @Nullable ErrorCause error) {
        return new ClusterException(
                "HTTP " + status
                        + (error == null
                                ? "; check team.url"
                                : ", " + safe(error.type() + ": " + requireNonNullElse(error.reason(), ""))),
                status);
    }

    private String safe(String text) {
        return Unicode.abbreviate(Redactor.DEFAULT.line(credentials.removeFrom(text)), MAX_CAUSE_LENGTH);
    }

    /** Does not wait, since closing takes seconds while a request is unanswered. */
    @Override
    public void close() {
        Thread.ofPlatform().daemon().name("precedent-team").start(() -> IOUtils.closeWhileHandlingException(transport));
    }
}
