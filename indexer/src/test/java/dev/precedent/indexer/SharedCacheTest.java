package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.user;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.request.QueryRequest;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A process that stays must answer as a fresh one would, whatever happens to the files in between. */
class SharedCacheTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itsListingIsAFullScansAfterAnyChange(boolean events) throws IOException {
        Random random = new Random(3);
        fixture.sync();
        Discovery discovery = new Discovery(
                fixture.settings().build().home(), List.of(fixture.root.resolve("extra")), List.of(), fixture.store);
        try (SharedCache sharedCache = new SharedCache(new Store(fixture.store), events)) {
            for (int step = 0; step < 400; step++) {
                Path root = List.of(
                                fixture.home.resolve(".claude/projects"),
                                fixture.home.resolve(".codex/sessions"),
                                fixture.root.resolve("extra"))
                        .get(random.nextInt(3));
                Path folder = root.resolve("folder" + random.nextInt(4));
                Path file = folder.resolve(Lines.id(random.nextInt(20)) + ".jsonl");
                Path other = root.resolve("folder" + random.nextInt(4));
                switch (random.nextInt(step < 150 ? 4 : 0, 14)) {
                    case 0 -> Disk.deleteTree(random.nextInt(4) == 0 ? root : folder);
                    case 1 -> Files.deleteIfExists(file);
                    case 2 -> fixture.write(Path.of(file + ".zst"), "twin");
                    case 3 -> {
                        if (Files.exists(folder) && !Files.exists(other)) {
                            Files.move(folder, other);
                        }
                    }
                    default -> fixture.append(file, user("more"));
                }
                if (!events && step % 3 != 0) {
                    backdateChangedFolders(random);
                }
                assertThat(sharedCache.scan(discovery, false).files())
                        .as("step %d", step)
                        .isEqualTo(discovery.scan().files());
            }
        }
    }

    /** A folder that has just changed is listed again in any case, which would leave the comparison of times untested. */
    private void backdateChangedFolders(Random random) throws IOException {
        Instant recently = Instant.now().minusSeconds(600);
        try (Stream<Path> all = Files.walk(fixture.root)) {
            for (Path folder : all.filter(Files::isDirectory).toList()) {
                if (Files.getLastModifiedTime(folder).toInstant().isAfter(recently)) {
                    Files.setLastModifiedTime(folder, FileTime.fromMillis(random.nextLong(1L << 40)));
                }
            }
        }
    }

    @Test
    void withoutEventsAnAppendToAnOldFileUpdatesOnlyThatFile() throws IOException {
        for (int session = 1; session < 40; session++) {
            Files.setLastModifiedTime(
                    fixture.write(fixture.claude(session), user("old")), FileTime.fromMillis(session * 1000L));
        }
        backdateChangedFolders(new Random(1));
        Discovery discovery = new Discovery(fixture.settings().build().home(), List.of(), List.of(), fixture.store);
        try (SharedCache sharedCache = new SharedCache(new Store(fixture.store), false)) {
            Listing first = sharedCache.scan(discovery, false);
            assertThat(sharedCache.scan(discovery, false)).isSameAs(first);
            fixture.append(fixture.claude(1), user("new"));
            assertThat(sharedCache.scan(discovery, false).updated())
                    .containsExactly(fixture.claude(1).toString());
        }
    }

    @Test
    void withoutEventsALinkIsFollowedAsSoonAsItsTargetAppears() throws IOException {
        Path target = fixture.root.resolve("unmounted.jsonl");
        fixture.write(fixture.claude(1), user("old"));
        Files.createSymbolicLink(fixture.claude(2), target);
        backdateChangedFolders(new Random(1));
        Discovery discovery = new Discovery(fixture.settings().build().home(), List.of(), List.of(), fixture.store);
        try (SharedCache sharedCache = new SharedCache(new Store(fixture.store), false)) {
            for (int round = 0; round < 2; round++) {
                assertThat(sharedCache.scan(discovery, false).files()).hasSize(1);
                fixture.write(target, user("new"));
                assertThat(sharedCache.scan(discovery, false).files()).hasSize(2);
                Files.delete(target);
            }
        }
    }

    @Test
    void itFollowsAppendsOtherWritersAndARebuild() {
        try (SharedCache sharedCache = new SharedCache(new Store(fixture.store))) {
            Engine warm = Engine.open(fixture.settings().build(), sharedCache);
            for (int count = 1; count <= 9; count++) {
                fixture.append(fixture.claude(count % 2), user("fig " + count));
                if (count % 3 == 1) {
                    fixture.sync();
                } else if (count == 5) {
                    fixture.precedent().rebuild();
                }
                assertThat(warm.run(Requests.search("fig")).value().total()).isEqualTo(count);
                assertThat(warm.run(Requests.search("fig")))
                        .isEqualTo(fixture.precedent().run(Requests.search("fig")));
            }
        }
    }

    @Test
    void itScansAReplacedFolderAndFollowsALink() throws IOException {
        Path old = fixture.write(fixture.claude(1), user("old"));
        Path target = fixture.write(fixture.root.resolve("elsewhere"), user("linked"));
        Files.createSymbolicLink(fixture.claude(2), target);
        for (int session = 10; session < 60; session++) {
            Files.setLastModifiedTime(
                    fixture.write(fixture.codex(session), ""),
                    FileTime.from(Instant.now().plusSeconds(3600)));
        }
        try (SharedCache sharedCache = new SharedCache(new Store(fixture.store))) {
            Engine warm = Engine.open(fixture.settings().build(), sharedCache);
            warm.sync();
            fixture.append(target, user("fig"));
            assertThat(warm.run(Requests.search("fig")).value().total()).isEqualTo(1);

            Path copy = fixture.write(fixture.root.resolve("copy").resolve(old.getFileName()), Files.readAllBytes(old))
                    .getParent();
            Files.move(old.getParent(), fixture.root.resolve("away"));
            Files.move(copy, old.getParent());
            warm.run(Requests.search("old"));
            fixture.append(old, user("kiwi"));
            assertThat(warm.run(Requests.search("kiwi")).value().total()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itAnswersAsAFreshProcessWhileFilesChangeInAnyOrder(boolean withExclusion) throws IOException {
        fixture.configure(withExclusion ? "exclude = /nowhere\n" : "");
        Path demo = TestHome.FIXTURES.resolve("demo");
        Map<Path, Deque<String>> unwritten = new TreeMap<>();
        for (Path file : TestHome.files(demo)) {
            unwritten.put(
                    fixture.home.resolve(demo.relativize(file)),
                    new ArrayDeque<>(List.of(Files.readString(file).split("(?<=\n)", -1))));
        }
        Random random = new Random(11);
        try (SharedCache sharedCache = new SharedCache(new Store(fixture.store))) {
            Engine warm = Engine.open(fixture.settings().build(), sharedCache);
            while (!unwritten.isEmpty()) {
                Path file = List.copyOf(unwritten.keySet()).get(random.nextInt(unwritten.size()));
                for (int lines = 1 + random.nextInt(6);
                        lines > 0 && !unwritten.get(file).isEmpty();
                        lines--) {
                    fixture.append(file, unwritten.get(file).remove());
                }
                unwritten.values().removeIf(Deque::isEmpty);
                switch (random.nextInt(16)) {
                    case 0 -> Files.delete(file);
                    case 1 ->
                        fixture.write(
                                file,
                                Files.readAllLines(file).stream()
                                        .limit(2)
                                        .map(line -> line + "\n")
                                        .collect(joining()));
                    default -> {}
                }
                for (QueryRequest<?> request :
                        List.of(Requests.search("release checklist retry"), Requests.sessions())) {
                    assertThat(warm.run(request))
                            .as("after an append to %s", file)
                            .isEqualTo(fixture.precedent().run(request));
                }
            }
        }
    }

    @Test
    void itReadsASideFileOnceItsTranscriptHasArrived() {
        fixture.configure("exclude = /nowhere\n");
        fixture.write(fixture.claude(2), user("other"));
        fixture.write(fixture.beside(1, "tool-results/out.txt"), "spilled kiwi\n");
        try (SharedCache sharedCache = new SharedCache(new Store(fixture.store))) {
            Engine warm = Engine.open(fixture.settings().build(), sharedCache);
            warm.sync();
            assertThat(warm.run(Requests.search("kiwi")).value().total()).isZero();
            fixture.write(fixture.claude(1), user("now here"));
            assertThat(warm.run(Requests.search("kiwi")).value().total()).isEqualTo(1);
        }
    }

    @Test
    void itFollowsASessionThatIsRenamedOrNamesItsProjectLate() {
        fixture.write(fixture.claude(1), Lines.line("{'type':'custom-title','customTitle':'Café retryBudget'}"));
        try (SharedCache sharedCache = new SharedCache(new Store(fixture.store))) {
            Engine warm = Engine.open(fixture.settings().build(), sharedCache);
            fixture.write(fixture.claude(2), user("fig"));
            warm.run(Requests.search("fig"));
            fixture.append(fixture.claude(1), Lines.with(user("start"), "cwd", "/work/garden"));
            assertThat(TestHome.excerpts(warm.run(Requests.search("cafe budget"))))
                    .singleElement()
                    .satisfies(hit -> assertThat(hit.session().repository()).isEqualTo("/work/garden"));
            fixture.append(
                    fixture.claude(1), Lines.line("{'type':'custom-title','customTitle':'Pruning the hedgerow'}"));
            assertThat(warm.run(Requests.search("cafe")).value().total()).isZero();
            assertThat(warm.run(Requests.search("hedge")).value().total()).isZero();
            assertThat(warm.run(Requests.search("hedgerow")).value().total()).isEqualTo(1);
        }
    }
}
