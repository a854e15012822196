package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.user;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.read.WaitRequest;
import dev.precedent.core.feature.read.WaitResult;
import dev.precedent.core.model.Filters;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RecordsAndWaitTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private byte[] records(RedactionMode mode) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Engine.open(fixture.settings().redaction(mode).build()).records(id(1), out::write);
        return out.toByteArray();
    }

    @Test
    void recordsAreTheTranscriptByteForByteAfterItIsGone() throws IOException {
        byte[] original =
                (user("café") + "\r\n\0\033 garbage\n" + user("no newline").strip()).getBytes(ISO_8859_1);
        fixture.write(fixture.claude(1), original);
        fixture.sync();
        Files.delete(fixture.claude(1));
        assertThat(records(RedactionMode.NONE)).isEqualTo(original);
    }

    @Test
    void maskedRecordsStayJson() {
        fixture.write(
                fixture.claude(1),
                line("{'type':'x','password':'opensesame','note':?}", "line\nDB_PASSWORD=\"two words\""));
        assertThat(new String(records(RedactionMode.CAUTIOUS), UTF_8))
                .isEqualTo(line(
                        "{'type':'x','password':'[redacted:password]','note':?}",
                        "line\nDB_PASSWORD=\"[redacted:password]\""));
    }

    @Test
    @Timeout(60)
    void waitReturnsOnlyNewEntriesThatMatch() throws Exception {
        fixture.write(fixture.claude(1), assistant("done long ago"));
        WaitRequest request = Requests.bind(
                WaitRequest.class,
                Arguments.of(id(1))
                        .with("role", "assistant")
                        .with("match", "^done")
                        .with("count", 2));
        CompletableFuture<Answer<WaitResult>> waiting = CompletableFuture.supplyAsync(
                () -> fixture.precedent().await(request), task -> new Thread(task).start());
        // Nothing tells when the waiter has taken its first look, so entries keep coming until it has two.
        while (!waiting.isDone()) {
            if (Files.exists(fixture.store.resolve("index/CURRENT"))) {
                fixture.append(
                        fixture.claude(1), user("done, says the user"), assistant("not done"), assistant("done now"));
            }
            LockSupport.parkNanos(50_000_000);
        }
        assertThat(waiting.get().value().arrived())
                .hasSizeGreaterThanOrEqualTo(2)
                .extracting(Excerpt::text)
                .containsOnly("done now");
    }

    @Test
    void waitGivesUpWithNothing() {
        fixture.write(fixture.claude(1), assistant("old"));
        fixture.sync();
        assertThat(Engine.open(fixture.settings().timeout(Duration.ofMillis(50)).build())
                        .await(new WaitRequest(id(1), Filters.NONE, null, 1, false))
                        .value()
                        .arrived())
                .isEmpty();
    }
}
