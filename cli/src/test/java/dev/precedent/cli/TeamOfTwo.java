package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.model.Deadline;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Two members and an index of their own on the real node, reached through a proxy. */
abstract class TeamOfTwo {
    static final String SHOP = "/work/shop";

    @TempDir
    Path folder;

    final String index = "test-" + UUID.randomUUID();
    OpenSearch node;
    ClusterProxy proxy;
    Teammate alice;
    Teammate bob;

    @BeforeEach
    void join() throws IOException {
        node = OpenSearch.require();
        proxy = new ClusterProxy(node);
        alice = new Teammate(folder, "alice", index);
        bob = new Teammate(folder, "bob", index);
        alice.configure(proxy.address(), "team.share = shop");
        bob.configure(proxy.address());
    }

    @AfterEach
    void leave() {
        if (proxy != null) {
            proxy.close();
            node.send("DELETE", "/" + index + "*", "");
        }
    }

    List<String> published() {
        return node.documents(index, "entry").stream()
                .map(document -> document.get("entry").text("text"))
                .toList();
    }

    static String user(String text) {
        return WrittenHistory.user(text);
    }

    static String reply(String text) {
        return WrittenHistory.reply(text);
    }

    static void eventually(BooleanSupplier holds) {
        for (Deadline deadline = Deadline.after(Duration.ofSeconds(90));
                !holds.getAsBoolean();
                LockSupport.parkNanos(100_000_000)) {
            assertThat(deadline.passed()).as("gave up waiting").isFalse();
        }
    }
}
