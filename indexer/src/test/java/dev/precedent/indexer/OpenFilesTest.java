package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.user;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.admin.SessionEraser;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.index.IndexSnapshot;
import dev.precedent.indexer.testing.Damage;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.StrictDisk;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The store works where an open file can be neither deleted nor replaced, as on Windows. */
class OpenFilesTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private final StrictDisk disk = new StrictDisk();
    private final Store store = new Store(disk.wrapPath(fixture.store));
    private final Engine strict =
            Engine.open(fixture.settings().store(store.folder()).build());

    private int appended;

    @AfterEach
    void nothingStaysOpen() {
        assertThat(disk.openFiles()).isEmpty();
    }

    private Path archived(String word) {
        return new Archive(new Store(fixture.store))
                .path(fixture.only(word).ref().source());
    }

    private void appendAndSync(int lines) {
        for (int line = 0; line < lines; line++) {
            fixture.append(fixture.claude(1), user("fig " + appended++));
            strict.sync();
        }
    }

    private void assertNoArchiveFileWasRefused() {
        assertThat(disk.refused()).noneMatch(file -> file.startsWith(fixture.store.resolve("archive")));
    }

    @Test
    void aFileThatGrowsLineByLineIsRepackedOnceItsReaderHasGone() throws IOException {
        fixture.write(fixture.claude(1), user("alpha"));
        Path file = archived("alpha");
        try (FileChannel reader = FileChannel.open(disk.wrapPath(file))) {
            appendAndSync(12);
        }
        assertThat(disk.refused()).contains(file);
        long unpacked = Files.size(file);
        appendAndSync(1);
        assertThat(Files.size(file)).isLessThan(unpacked);
        assertThat(fixture.hits("fig")).hasSize(13);
        assertThat(strict.doctor().findings())
                .extracting(Diagnosis.Finding::kind)
                .isSubsetOf("disk_space");
    }

    @ParameterizedTest
    @EnumSource(Damage.class)
    void aDamagedFileIsRepairedFromItsTranscript(Damage damage) throws IOException {
        fixture.write(fixture.claude(1), user("alpha"), assistant("omega"));
        damage.applyTo(archived("alpha"));
        strict.sync(List.of(), true);
        assertThat(strict.doctor().ok()).isTrue();
        assertNoArchiveFileWasRefused();
    }

    @ParameterizedTest
    @EnumSource(Damage.class)
    void aDamagedFileIsRepairedFromABackup(Damage damage) throws IOException {
        fixture.write(fixture.claude(1), user("alpha"), assistant("omega"));
        Path backup = fixture.root.resolve("backup.zip");
        strict.backup(backup);
        damage.applyTo(archived("alpha"));
        Files.delete(fixture.claude(1));
        strict.restore(backup);
        assertThat(strict.doctor().ok()).isTrue();
        assertNoArchiveFileWasRefused();
    }

    @Test
    void aRebuildLeavesTheOldIndexToItsReaderAndALaterSyncRemovesIt() throws IOException {
        appendAndSync(2);
        try (IndexSnapshot reader = IndexSnapshot.open(store)) {
            assertThat(strict.rebuild().coverage().complete()).isTrue();
            appendAndSync(1);
            assertThat(Disk.children(store.indexes())).hasSize(3);
        }
        appendAndSync(1);
        assertThat(Disk.children(store.indexes())).hasSize(2);
        assertThat(fixture.hits("fig")).hasSize(4);
    }

    @Test
    void whatAReaderKeepsOfAForgottenSessionIsErasedByTheNextSync() throws IOException {
        fixture.write(fixture.claude(1), user("fig"));
        fixture.write(fixture.claude(2), user("kiwi"));
        strict.sync();
        try (IndexSnapshot reader = IndexSnapshot.open(store)) {
            strict.forget(new SessionEraser.Request(List.of(id(2)), null), shown -> true);
            assertThat(fixture.withoutSyncing()
                            .run(Requests.search("kiwi"))
                            .value()
                            .total())
                    .isZero();
            assertThat(store.has(Store.Marker.FORGETTING)).isTrue();
        }
        assertThat(disk.refused()).anyMatch(Files::exists);
        strict.sync();
        assertThat(disk.refused()).noneMatch(Files::exists);
        assertThat(store.has(Store.Marker.FORGETTING)).isFalse();
    }

    @Test
    void aForgetWithNoReaderIsFinishedAtOnce() {
        fixture.write(fixture.claude(1), user("fig"));
        fixture.write(fixture.claude(2), user("kiwi"));
        strict.forget(new SessionEraser.Request(List.of(id(2)), null), shown -> true);
        assertThat(store.has(Store.Marker.FORGETTING)).isFalse();
    }

    @Test
    void replacingAFileWaitsForItsReader() throws Exception {
        Path file = disk.wrapPath(fixture.write(fixture.root.resolve("small"), "old"));
        CompletableFuture<String> replaced;
        try (FileChannel reader = FileChannel.open(file)) {
            replaced = CompletableFuture.supplyAsync(() -> TestHome.unchecked(() -> {
                Disk.replace(file, "new");
                return Disk.read(file);
            }));
            while (disk.refused().isEmpty() && !replaced.isDone()) {
                Thread.sleep(1);
            }
        }
        assertThat(replaced.get()).isEqualTo("new");
        assertThat(disk.refused()).isNotEmpty();
    }

    @Test
    void aServerKeepsNoTranscriptOpen() {
        fixture.write(fixture.claude(1), user("fig"));
        try (SharedCache cache = new SharedCache(store, false)) {
            Engine warm = Engine.open(
                    fixture.settings()
                            .home(disk.wrapPath(fixture.home))
                            .store(store.folder())
                            .build(),
                    cache);
            assertThat(warm.run(Requests.search("fig")).value().total()).isEqualTo(1);
            assertThat(disk.openFiles()).isNotEmpty().allMatch(file -> file.startsWith(fixture.store.resolve("index")));
        }
    }
}
