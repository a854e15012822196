package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.user;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.model.Ref;
import dev.precedent.indexer.admin.Restore;
import dev.precedent.indexer.admin.SessionEraser;
import dev.precedent.indexer.testing.FaultyDisk;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackupTest {
    @AutoClose
    private final TestHome laptop = new TestHome();

    @AutoClose
    private final TestHome desktop = new TestHome();

    private final Path backup = laptop.root.resolve("history.zip");

    private Restore.Report carryOver() {
        laptop.precedent().backup(backup);
        TestHome.unchecked(() -> Files.move(laptop.home, laptop.root.resolve("away" + System.nanoTime())));
        return desktop.precedent().restore(backup);
    }

    @Test
    void aRestoredStoreEqualsTheOriginal() {
        laptop.copyHome(TestHome.FIXTURES.resolve("demo"));
        carryOver();
        desktop.contents().assertSameAs(laptop.contents());
        assertThat(desktop.precedent().restore(backup).added()).isZero();
        desktop.contents().assertSameAs(laptop.contents());
    }

    @Test
    void twoMachinesHistoriesCombine() {
        String shared = user("shared start");
        String common = user("common ground");
        laptop.write(laptop.claude(1), shared, user("went further"));
        desktop.write(desktop.claude(1), shared);
        laptop.write(laptop.claude(2), common, user("laptop branch"));
        desktop.write(desktop.claude(2), common, user("desktop branch"));
        laptop.write(laptop.claude(3), user("laptop alone"));
        Ref own = desktop.only("\"desktop branch\"").ref();

        Restore.Report report = carryOver();
        assertThat(report).returns(2, Restore.Report::added).returns(1, Restore.Report::extended);
        assertThat(report.renamed()).containsOnlyKeys(own.source());
        assertThat(desktop.texts(""))
                .containsExactlyInAnyOrder(
                        "shared start",
                        "went further",
                        "common ground",
                        "laptop branch",
                        "desktop branch",
                        "laptop alone");
        assertThat(desktop.only("\"desktop branch\"").ref()).isEqualTo(own);
        assertThat(desktop.precedent().restore(backup))
                .returns(0, Restore.Report::added)
                .returns(3, Restore.Report::unchanged);
    }

    @Test
    void tombstonesAreRestoredButEraseNothingThatTheStoreHolds() {
        String held = user("held here");
        laptop.write(laptop.claude(1), held);
        laptop.write(laptop.claude(2), user("secret"));
        laptop.precedent().forget(new SessionEraser.Request(List.of(id(1), id(2)), null), erasure -> true);
        desktop.write(desktop.claude(1), held);
        desktop.sync();
        carryOver();
        desktop.write(desktop.claude(2), user("secret"));
        assertThat(desktop.texts("")).containsExactly("held here");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../escaped", "archive/../../escaped", "/tmp/escaped", "archive/0123456789.zst"})
    void aHostileBackupWritesNothing(String name) throws IOException {
        desktop.sync();
        List<Path> before = TestHome.files(desktop.root);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(backup))) {
            for (String entry : List.of("PRECEDENT-BACKUP", name)) {
                zip.putNextEntry(new ZipEntry(entry));
                zip.write("1\n".getBytes(UTF_8));
            }
        }
        assertThatThrownBy(() -> desktop.precedent().restore(backup)).hasMessageContaining("Nothing was restored");
        desktop.sync();
        assertThat(TestHome.files(desktop.root))
                .filteredOn(file -> !file.startsWith(desktop.store.resolve("index")))
                .isSubsetOf(before);
    }

    @Test
    void aTruncatedBackupIsRefusedWhole() throws IOException {
        laptop.copyHome(TestHome.FIXTURES.resolve("demo"));
        laptop.precedent().backup(backup);
        laptop.write(backup, Arrays.copyOf(Files.readAllBytes(backup), (int) Files.size(backup) / 2));
        assertThatThrownBy(() -> desktop.precedent().restore(backup))
                .hasMessageContaining("not a whole Precedent backup");
        assertThat(desktop.store).doesNotExist();
    }

    @Test
    void aBackupIsNotReplacedByAStoreThatLacksItsHistory() throws IOException {
        laptop.write(laptop.claude(1), user("kept"));
        laptop.write(laptop.claude(2), user("private"));
        laptop.precedent().backup(backup);
        byte[] good = Files.readAllBytes(backup);
        assertThatThrownBy(() -> desktop.precedent().backup(backup)).hasMessageContaining("only good copy of 2");
        assertThat(backup).hasBinaryContent(good);

        laptop.append(laptop.claude(1), user("more"));
        laptop.precedent().forget(new SessionEraser.Request(List.of(id(2)), null), erasure -> true);
        assertThat(laptop.precedent().backup(backup).sources()).isEqualTo(1);
    }

    @Test
    void theIntactSourcesOfADamagedBackupAreRestored() throws IOException {
        laptop.write(laptop.claude(1), user("good"));
        laptop.precedent().backup(backup);
        try (FileSystem zip = FileSystems.newFileSystem(backup)) {
            Files.createDirectories(zip.getPath("archive"));
            Files.write(zip.getPath("archive/0123456789.zst"), new byte[0]);
        }
        assertThat(desktop.precedent().restore(backup).damaged()).hasToString("[0123456789]");
        assertThat(desktop.texts("good")).hasSize(1);
    }

    @Test
    void aStoreOnAFullDiskIsBackedUpAsItIs() {
        laptop.write(laptop.claude(1), user("archived"));
        laptop.sync();
        laptop.write(laptop.claude(2), user("waiting"));
        Engine full = Engine.open(laptop.settings()
                .store(new FaultyDisk(1, true).wrapPath(laptop.store))
                .build());
        assertThat(full.backup(backup).unarchived().files()).isEqualTo(1);
        assertThat(desktop.precedent().restore(backup).added()).isEqualTo(1);
    }

    @Test
    void aFullBackupDiskIsNamed() {
        laptop.write(laptop.claude(1), user("archived"));
        Path full = new FaultyDisk(3, true).wrapPath(backup);
        assertThatThrownBy(() -> Engine.open(Settings.builder(Map.of(), full.getParent())
                                .home(laptop.home)
                                .store(laptop.store)
                                .build())
                        .backup(full))
                .hasMessageContaining("history.zip is full");
    }

    @Test
    void aBackupReplacesOnlyABackup() {
        Path transcript = laptop.write(laptop.claude(1), user("precious"));
        laptop.precedent().backup(backup);
        assertThat(laptop.precedent().backup(backup).sources()).isEqualTo(1);
        assertThatThrownBy(() -> laptop.precedent().backup(transcript))
                .hasMessageContaining("is not a Precedent backup");
    }
}
