package dev.precedent.indexer.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.Hit;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.feature.sessions.SessionsResult;
import dev.precedent.core.request.Arguments;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.SyncReport;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A home folder and a store in a temporary folder, used through the facade. */
public final class TestHome implements AutoCloseable {
    public static final Path FIXTURES = Path.of("../fixtures").toAbsolutePath().normalize();

    public final Path root;
    public final Path home;
    public final Path store;
    private Duration ahead = Duration.ZERO;

    public TestHome() {
        root = unchecked(() -> Files.createTempDirectory("precedent").toRealPath());
        home = unchecked(() -> Files.createDirectory(root.resolve("home")));
        store = root.resolve("store");
    }

    public Settings.Builder settings() {
        return Settings.builder(Map.of(), root).home(home).store(store).clock(Clock.offset(Clock.systemUTC(), ahead));
    }

    public Engine precedent() {
        return Engine.open(settings().build());
    }

    public Engine withoutSyncing() {
        return Engine.open(settings().freshness(Settings.Freshness.AS_STORED).build());
    }

    public void letPass(Duration time) {
        ahead = ahead.plus(time);
    }

    public Path claude(int session) {
        return home.resolve(".claude/projects/-work-shop/" + Lines.id(session) + ".jsonl");
    }

    /** A file in the folder beside a Claude Code transcript. */
    public Path beside(int session, String name) {
        return claude(session).resolveSibling(Lines.id(session)).resolve(name);
    }

    public Path codex(int session) {
        return home.resolve(".codex/sessions/2026/03/01/rollout-2026-03-01T10-00-00-" + Lines.id(session) + ".jsonl");
    }

    public Path write(Path file, String... lines) {
        return write(file, String.join("", lines).getBytes(UTF_8));
    }

    public Path write(Path file, byte[] bytes, OpenOption... options) {
        return unchecked(() -> {
            Files.createDirectories(file.getParent());
            return Files.write(file, bytes, options);
        });
    }

    public Path append(Path file, String... lines) {
        return append(file, String.join("", lines).getBytes(UTF_8));
    }

    public Path append(Path file, byte[] bytes) {
        return write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** Writes the compressed form beside a file, which stays. */
    public Path compress(Path file) {
        return write(
                file.resolveSibling(file.getFileName() + ".zst"),
                Zstd.compress(unchecked(() -> Files.readAllBytes(file))));
    }

    public void configure(String text) {
        write(home.resolve(".config/precedent/config"), text);
    }

    public void copyHome(Path from) {
        files(from)
                .forEach(file -> write(home.resolve(from.relativize(file)), unchecked(() -> Files.readAllBytes(file))));
    }

    public static List<Path> files(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public SyncReport sync() {
        return precedent().sync().value();
    }

    public Answer<SearchResult> search(String words) {
        return precedent().run(Requests.search(words).page(0, null));
    }

    public List<Excerpt> hits(String words) {
        return hits(words, Arguments.of());
    }

    public List<Excerpt> hits(String words, Arguments filters) {
        return excerpts(precedent().run(Requests.search(words).with(filters).page(0, null)));
    }

    public static List<Excerpt> excerpts(Answer<SearchResult> answer) {
        return answer.value().hits().stream().map(Hit::excerpt).toList();
    }

    public List<String> texts(String words) {
        return hits(words).stream().map(Excerpt::text).toList();
    }

    public Excerpt only(String words) {
        List<Excerpt> hits = hits(words);
        assertThat(hits).as("the hits for %s", words).hasSize(1);
        return hits.getFirst();
    }

    public List<Excerpt> read(String target) {
        return precedent()
                .run(Requests.read(target))
                .value()
                .windows()
                .getFirst()
                .entries();
    }

    public SessionDetail detail(String session) {
        return ((SessionsResult.One) precedent().run(Requests.sessions(session)).value()).detail();
    }

    public Contents contents() {
        return Contents.of(store);
    }

    /** Holds the write lock, as a busy writer would, so that queries must catch up in memory. */
    public StoreLock occupyStore() {
        return requireNonNull(unchecked(() -> StoreLock.tryAcquire(new Store(store), StoreLock.Purpose.WRITE)));
    }

    public static <T> T unchecked(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws IOException {
        Disk.deleteTree(root);
    }
}
