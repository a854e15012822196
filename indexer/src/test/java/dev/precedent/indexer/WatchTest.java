package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.indexer.ingest.watch.WatchListener;
import dev.precedent.indexer.testing.TestHome;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class WatchTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private final AtomicBoolean stop = new AtomicBoolean();
    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();

    private final CountDownLatch idle = new CountDownLatch(1);

    private CompletableFuture<Void> watch() {
        WatchListener listener = new WatchListener() {
            @Override
            public void idle() {
                idle.countDown();
            }

            @Override
            public void synced(int files, long bytes, long entries) {
                if (entries > 0) {
                    events.add("added " + entries);
                }
            }

            @Override
            public void failed(String message) {
                events.add(message);
            }
        };
        return CompletableFuture.runAsync(
                () -> fixture.precedent().watch(stop::get, listener), task -> new Thread(task).start());
    }

    @AfterEach
    void stopWatching() {
        stop.set(true);
    }

    @Test
    void itSeesNewRootsAndAWriterThatKeepsItsFileOpen() throws Exception {
        CompletableFuture<Void> watcher = watch();
        idle.await();

        try (OutputStream writer = Files.newOutputStream(fixture.write(fixture.claude(1), ""))) {
            for (String text : List.of("one", "two")) {
                writer.write(user(text).getBytes(UTF_8));
                assertThat(events.take()).isEqualTo("added 1");
            }
        }
        stop.set(true);
        watcher.get();
        assertThat(fixture.contents().said()).containsExactly("user: one", "user: two");
    }

    @Test
    void itAppliesANewExclusionAndPausesOnAnInvalidConfiguration() throws Exception {
        CompletableFuture<Void> watcher = watch();
        idle.await();
        fixture.configure("exclud = /work/private\n");
        fixture.write(fixture.claude(1), with(user("private"), "cwd", "/work/private"));
        assertThat(events.take()).contains("Not syncing", "exclud");
        fixture.configure("exclude = /work/private\n");
        fixture.write(fixture.claude(2), user("public"));
        assertThat(events.take()).isEqualTo("added 1");
        stop.set(true);
        watcher.get();
        assertThat(fixture.contents().said()).containsExactly("user: public");
    }

    @Test
    void aFailingSourceIsReportedOnceAndBlocksNothing() throws Exception {
        Path broken = fixture.write(Path.of(fixture.codex(1) + ".zst"), "not zstd");
        CompletableFuture<Void> watcher = watch();
        assertThat(events.take()).contains(broken.toString());
        fixture.write(fixture.claude(2), user("fine"));
        assertThat(events.take()).isEqualTo("added 1");
        fixture.write(broken, Zstd.compress(codexSays("user", "mended").getBytes(UTF_8)));
        assertThat(events.take()).isEqualTo("added 1");
        stop.set(true);
        watcher.get();
    }

    @Test
    void watchersSyncsRebuildsAndSearchesShareAStore() throws Exception {
        List<CompletableFuture<Void>> running = new ArrayList<>(List.of(watch(), watch()));
        AtomicInteger written = new AtomicInteger();
        fixture.write(fixture.claude(0), user("seed"));
        fixture.sync();
        List<Runnable> loops =
                new ArrayList<>(List.of(fixture::sync, () -> fixture.precedent().rebuild()));
        loops.addAll(Collections.nCopies(4, () -> {
            int before = written.get();
            Answer<SearchResult> answer = fixture.search("grown");
            assertThat(TestHome.excerpts(answer))
                    .extracting(Excerpt::text)
                    .doesNotHaveDuplicates()
                    .hasSizeGreaterThanOrEqualTo(answer.coverage().complete() ? before : 0);
        }));
        Semaphore answered = new Semaphore(0);
        for (Runnable loop : loops) {
            running.add(CompletableFuture.runAsync(
                    () -> {
                        try {
                            while (!stop.get()) {
                                loop.run();
                                answered.release();
                            }
                        } finally {
                            answered.release(1000);
                        }
                    },
                    task -> new Thread(task).start()));
        }
        for (int i = 0; i < 100; i++) {
            fixture.append(fixture.claude(i % 3), user("grown " + i));
            written.incrementAndGet();
            answered.acquire(3);
        }
        stop.set(true);
        running.forEach(CompletableFuture::join);
        assertThat(fixture.hits("grown")).hasSize(100);
        assertThat(fixture.contents().entries()).hasSize(101);
    }
}
