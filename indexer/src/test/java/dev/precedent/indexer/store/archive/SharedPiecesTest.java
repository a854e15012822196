package dev.precedent.indexer.store.archive;

import static dev.precedent.indexer.testing.Lines.codex;
import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.json.Newlines;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.admin.SessionEraser;
import dev.precedent.indexer.ingest.watch.WatchListener;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.testing.Damage;
import dev.precedent.indexer.testing.FaultyDisk;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.TestHome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pictures that an agent repeats, through sync, damage, forgetting, backups and the upgrade from format 1. */
class SharedPiecesTest {
    private static final int PICTURE_BYTES = 2_400_000;

    @AutoClose
    private final TestHome fixture = new TestHome();

    @AutoClose
    private final TestHome other = new TestHome();

    private final Archive archive = new Archive(new Store(fixture.store));

    private static String base64(int seed, int size) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static String picture(int seed, int size) {
        return codex(
                "response_item",
                "'type':'message','role':'user','content':[{'type':'input_image','image_url':?}]",
                "data:image/png;base64," + base64(seed, size));
    }

    private byte[] rollout(int session, int copies, int size) {
        StringBuilder text = new StringBuilder(codexHeader(id(session), ""));
        for (int copy = 0; copy < copies; copy++) {
            text.append(codexSays("user", "look at screenshot" + session + " ".repeat(copy * 1000)))
                    .append(picture(1, size));
        }
        byte[] bytes =
                text.append(codexSays("assistant", "seen" + session)).toString().getBytes(UTF_8);
        fixture.write(fixture.codex(session), bytes);
        return bytes;
    }

    private static byte[] records(TestHome home, int session) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Engine.open(home.settings().redaction(RedactionMode.NONE).build()).records(id(session), out::write);
        return out.toByteArray();
    }

    private static List<Path> pieces(TestHome home) throws IOException {
        return Disk.children(home.store.resolve("archive/shared"));
    }

    private static void forget(TestHome home, int session) {
        home.precedent().forget(new SessionEraser.Request(List.of(id(session)), null), report -> true);
    }

    @Test
    void aPictureIsStoredOnceWithinAFileAndAcrossForks() throws IOException {
        byte[] first = rollout(1, 12, PICTURE_BYTES);
        byte[] fork = rollout(2, 3, PICTURE_BYTES);
        fixture.write(
                fixture.claude(3),
                Lines.claude(
                        "'type':'user','message':{'content':[{'type':'image','source':{'data':?}}]}",
                        base64(1, PICTURE_BYTES)));
        fixture.sync();
        Files.delete(fixture.codex(1));
        Files.delete(fixture.codex(2));
        assertThat(Disk.size(fixture.store.resolve("archive"))).isLessThan(PICTURE_BYTES * 105L / 100);
        assertThat(records(fixture, 1)).isEqualTo(first);
        assertThat(records(fixture, 2)).isEqualTo(fork);
        fixture.precedent().rebuild();
        assertThat(fixture.search("seen1").coverage().complete()).isTrue();
        assertThat(fixture.precedent().doctor().ok()).isTrue();
    }

    @Test
    void anySplitAcrossSyncsGivesTheSameRecords() throws IOException {
        byte[] whole = rollout(1, 4, 100_000);
        Files.delete(fixture.codex(1));
        Random random = new Random(7);
        for (int at = 0; at < whole.length; ) {
            int end = Math.min(whole.length, at + 1 + random.nextInt(90_000));
            fixture.append(fixture.codex(1), Arrays.copyOfRange(whole, at, end));
            fixture.sync();
            at = end;
        }
        assertThat(fixture.precedent().sync(List.of(), true).value().bytesRead())
                .isZero();
        Files.delete(fixture.codex(1));
        assertThat(records(fixture, 1)).isEqualTo(whole);
    }

    @Test
    void aPictureIsErasedWithTheLastSessionThatHasIt() throws IOException {
        rollout(1, 1, 100_000);
        byte[] fork = rollout(2, 1, 100_000);
        fixture.sync();
        Path backup = fixture.root.resolve("backup.zip");
        fixture.precedent().backup(backup);
        Files.delete(fixture.codex(2));
        forget(fixture, 1);
        assertThat(records(fixture, 2)).isEqualTo(fork);
        forget(fixture, 2);
        assertThat(pieces(fixture)).isEmpty();
        fixture.precedent().restore(backup);
        assertThat(pieces(fixture)).isEmpty();
    }

    @Test
    void aBackupOfOneSessionHoldsItsPicturesAndNoOthers() throws IOException {
        byte[] wanted = rollout(1, 3, 100_000);
        fixture.write(fixture.codex(2), codexHeader(id(2), ""), picture(2, 100_000));
        Path backup = fixture.root.resolve("backup.zip");
        assertThat(fixture.precedent().backup(backup, id(1)).bytes()).isBetween(100_000L, 110_000L);
        Files.delete(fixture.codex(1));
        assertThat(other.precedent().restore(backup).damaged()).isEmpty();
        assertThat(records(other, 1)).isEqualTo(wanted);
        assertThat(pieces(other)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDamagedPictureIsReportedAndRepairedFromTheTranscript(boolean deleted) throws IOException {
        byte[] whole = rollout(1, 2, 100_000);
        fixture.sync();
        Path piece = pieces(fixture).getFirst();
        if (deleted) {
            Files.delete(piece);
        } else {
            Damage.flip(piece, Files.readAllBytes(piece), 50_000);
        }
        assertThat(fixture.precedent().doctor().findings())
                .anyMatch(finding -> finding.message().startsWith(piece + " is missing or damaged"));
        fixture.precedent().sync(List.of(), true);
        Files.delete(fixture.codex(1));
        assertThat(fixture.precedent().doctor().ok()).isTrue();
        assertThat(records(fixture, 1)).isEqualTo(whole);
    }

    @Test
    void aLostPictureCostsNoTextAndItsBackupIsKept() throws IOException {
        byte[] whole = rollout(1, 2, 100_000);
        Path backup = fixture.root.resolve("backup.zip");
        fixture.precedent().backup(backup);
        Files.delete(fixture.codex(1));
        Files.delete(pieces(fixture).getFirst());
        fixture.sync();
        fixture.precedent().rebuild();
        assertThat(fixture.texts("seen1")).hasSize(1);
        assertThatThrownBy(() -> fixture.precedent().backup(backup)).hasMessageContaining("only good copy");
        fixture.precedent().restore(backup);
        assertThat(records(fixture, 1)).isEqualTo(whole);
        assertThat(fixture.precedent().doctor().ok()).isTrue();
    }

    @Test
    void aReferenceOutlivesItsDamagedHeader() throws IOException {
        byte[] whole = rollout(1, 1, 100_000);
        rollout(2, 0, 0);
        fixture.sync();
        SourceKey key = fixture.only("seen1").ref().source();
        Files.delete(fixture.codex(1));
        try (ArchiveFile file = archive.read(key)) {
            Frame shared =
                    file.frames.stream().filter(file::isShared).findFirst().orElseThrow();
            Damage.flip(archive.path(key), Files.readAllBytes(archive.path(key)), (int) shared.position() + 10);
        }
        assertThat(archive.shared().removeUnused()).isEmpty();
        fixture.precedent().sync(List.of(), true);
        assertThat(records(fixture, 1)).isEqualTo(whole);
    }

    @Test
    void forgetKeepsAPictureThatAnUnreadableFileMayHaveAndSaysSo() throws IOException {
        rollout(1, 1, 100_000);
        byte[] fork = rollout(2, 1, 100_000);
        fixture.sync();
        Path file = archive.path(fixture.only("seen2").ref().source());
        Path away = Files.move(file, fixture.root.resolve("away"));
        Files.createSymbolicLink(file, fixture.root.resolve("unmounted"));
        assertThatThrownBy(() -> forget(fixture, 1)).hasMessageContaining(file + " cannot be read");
        Files.move(away, file, StandardCopyOption.REPLACE_EXISTING);
        Files.delete(fixture.codex(2));
        fixture.sync();
        assertThat(records(fixture, 2)).isEqualTo(fork);
        assertThat(fixture.store.resolve("forgetting")).doesNotExist();
    }

    @Test
    void aBackupOfFormatOneIsRestoredAndShrunk() throws IOException {
        byte[] whole = rollout(1, 2, 100_000);
        storeAsFormatOne(whole);
        SourceKey key = archive.keys().getFirst();
        Path backup = fixture.root.resolve("backup.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(backup))) {
            zip.putNextEntry(new ZipEntry("PRECEDENT-BACKUP"));
            zip.write("1\n".getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("archive/" + key + ".zst"));
            Files.copy(archive.path(key), zip);
        }
        assertThat(other.precedent().restore(backup).added()).isEqualTo(1);
        assertThat(records(other, 1)).isEqualTo(whole);
        assertThat(pieces(other)).hasSize(1);
    }

    @Test
    @Timeout(60)
    void aServerWithNothingToSyncFinishesTheUpgrade() throws IOException {
        storeAsFormatOne(rollout(1, 2, 100_000));
        fixture.search("seen1");
        assertThat(pieces(fixture)).isEmpty();
        fixture.precedent().watch(() -> Files.notExists(fixture.store.resolve("upgrading")), new WatchListener() {});
        assertThat(pieces(fixture)).hasSize(1);
    }

    /** Stores the one source as the first release did. */
    private void storeAsFormatOne(byte[] bytes) throws IOException {
        fixture.sync();
        SourceKey key = archive.keys().getFirst();
        Archive.FileInfo info = archive.peek(key);
        Disk.deleteTree(fixture.store.resolve("archive/shared"));
        Files.delete(archive.path(key));
        try (ArchiveFile file = new ArchiveFile(Disk.openToWrite(archive.path(key)), archive.shared())) {
            new FrameWriter(file).write(info.source());
            new FrameWriter(file)
                    .write(
                            Compression.compress(bytes, bytes.length),
                            Newlines.count(bytes, 0, bytes.length),
                            info.extent(),
                            Frame.crc(bytes, bytes.length));
        }
        fixture.write(fixture.store.resolve("FORMAT"), "1\n");
        Files.delete(fixture.codex(1));
    }

    @Test
    void aStoreOfFormatOneIsReadAsItIsAndThenShrunk() throws IOException {
        byte[] whole = rollout(1, 3, 1_000_000);
        storeAsFormatOne(whole);
        assertThat(records(fixture, 1)).isEqualTo(whole);
        assertThat(Files.size(archive.path(archive.keys().getFirst()))).isGreaterThan(1_000_000);
        fixture.sync();
        assertThat(fixture.store.resolve("FORMAT")).hasContent("2");
        assertThat(Files.size(archive.path(archive.keys().getFirst()))).isLessThan(5000);
        assertThat(pieces(fixture)).hasSize(1);
        assertThat(records(fixture, 1)).isEqualTo(whole);
        assertThat(fixture.precedent().doctor().ok()).isTrue();
    }

    @Test
    void anUpgradeLosesNothingWhereverThePowerGoes() throws IOException {
        byte[] whole = rollout(1, 2, 60_000);
        storeAsFormatOne(whole);
        Map<Path, byte[]> before = new HashMap<>();
        for (Path file : TestHome.files(fixture.store)) {
            before.put(file, Files.readAllBytes(file));
        }
        int step = 1;
        for (boolean failed = true; failed; step++) {
            Disk.deleteTree(fixture.store);
            before.forEach(fixture::write);
            FaultyDisk disk = new FaultyDisk(step, true);
            try {
                Engine.open(fixture.settings()
                                .store(disk.wrapPath(fixture.store))
                                .build())
                        .sync();
            } catch (PrecedentException e) {
                assertThat(e.kind()).isEqualTo(PrecedentException.Kind.DISK_FULL);
            }
            failed = disk.hasFailed();
            disk.losePower(new Random(step));
            fixture.sync();
            assertThat(records(fixture, 1)).as("after step %d", step).isEqualTo(whole);
            assertThat(pieces(fixture))
                    .as("after step %d", step)
                    .filteredOn(file -> file.toString().endsWith(".zst"))
                    .hasSize(1);
        }
        assertThat(step).isGreaterThan(20);
    }

    @Test
    void theDocumentedCommandGivesTheBytesBack() throws Exception {
        assumeTrue(new ProcessBuilder("sh", "-c", "command -v perl && command -v zstd")
                        .start()
                        .waitFor()
                == 0);
        byte[] whole = rollout(1, 2, PICTURE_BYTES);
        fixture.sync();
        String file = fixture.store
                .relativize(archive.path(archive.keys().getFirst()))
                .toString();
        String command = Files.readAllLines(Path.of("../docs/store.md")).stream()
                .filter(line -> line.startsWith("perl "))
                .findFirst()
                .orElseThrow()
                .replace("archive/K/KEY.zst", file);
        Process process = new ProcessBuilder("sh", "-c", command)
                .directory(fixture.store.toFile())
                .start();
        assertThat(process.getInputStream().readAllBytes()).isEqualTo(whole);
    }
}
