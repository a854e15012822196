package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.user;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A process that stays must answer as a fresh one would, whatever happens to the files in between. */
class SharedCacheTest {
    @AutoClose
    private final TestHome bench = new TestHome();

    @Test
    void itsListingIsAFullScansAfterAnyChange() throws IOException {
        Random random = new Random(3);
        bench.sync();
        Discovery discovery =
                new Discovery(bench.settings().build().home(), List.of(bench.root.resolve("extra")), bench.store);
        try (SharedCache sharedCache = new SharedCache(new Store(bench.store))) {
            for (int step = 0; step < 400; step++) {
                Path root = List.of(
                                bench.home.resolve(".claude/projects"),
                                bench.home.resolve(".codex/sessions"),
                                bench.root.resolve("extra"))
                        .get(random.nextInt(3));
                Path folder = root.resolve("folder" + random.nextInt(4));
                Path file = folder.resolve(Lines.id(random.nextInt(20)) + ".jsonl");
                Path other = root.resolve("folder" + random.nextInt(4));
                switch (random.nextInt(step < 150 ? 4 : 0, 14)) {
                    case 0 -> Disk.deleteTree(random.nextInt(4) == 0 ? root : folder);
                    case 1 -> Files.deleteIfExists(file);
                    case 2 -> bench.write(Path.of(file + ".zst"), "twin");
                    case 3 -> {
                        if (Files.exists(folder) && !Files.exists(other)) {
                            Files.move(folder, other);
                        }
                    }
                    default -> bench.append(file, user("more"));
                }
                assertThat(sharedCache.scan(discovery, false).files())
                        .as("step %d", step)
                        .isEqualTo(discovery.scan().files());
            }
        }
    }

    @Test
    void itFollowsAppendsOtherWritersAndARebuild() {
        try (SharedCache sharedCache = new SharedCache(new Store(bench.store))) {
            Engine warm = Engine.open(bench.settings().build(), sharedCache);
            for (int count = 1; count <= 9; count++) {
                bench.append(bench.claude(count % 2), user("fig " + count));
                if (count % 3 == 1) {
                    bench.sync();
                } else if (count == 5) {
                    bench.precedent().rebuild();
                }
                assertThat(warm.run(Requests.search("fig")).value().total()).isEqualTo(count);
                assertThat(warm.run(Requests.search("fig")))
                        .isEqualTo(bench.precedent().run(Requests.search("fig")));
            }
        }
    }

    @Test
    void itSeesIntoAFolderThatWasReplacedAndThroughALink() throws IOException {
        Path old = bench.write(bench.claude(1), user("old"));
        Path target = bench.write(bench.root.resolve("elsewhere"), user("linked"));
        Files.createSymbolicLink(bench.claude(2), target);
        for (int session = 10; session < 60; session++) {
            Files.setLastModifiedTime(
                    bench.write(bench.codex(session), ""),
                    FileTime.from(Instant.now().plusSeconds(3600)));
        }
        try (SharedCache sharedCache = new SharedCache(new Store(bench.store))) {
            Engine warm = Engine.open(bench.settings().build(), sharedCache);
            warm.sync();
            bench.append(target, user("fig"));
            assertThat(warm.run(Requests.search("fig")).value().total()).isEqualTo(1);

            Path copy = bench.write(bench.root.resolve("copy").resolve(old.getFileName()), Files.readAllBytes(old))
                    .getParent();
            Files.move(old.getParent(), bench.root.resolve("away"));
            Files.move(copy, old.getParent());
            warm.run(Requests.search("old"));
            bench.append(old, user("kiwi"));
            assertThat(warm.run(Requests.search("kiwi")).value().total()).isEqualTo(1);
        }
    }
}
