package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.github.luben.zstd.ZstdInputStream;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private Path archived(String words) {
        return new Archive(new Store(fixture.store))
                .path(fixture.only(words).ref().source());
    }

    private List<String> findings() {
        return fixture.precedent().doctor().findings().stream()
                .map(Diagnosis.Finding::kind)
                .filter(kind -> !kind.equals("disk_space"))
                .toList();
    }

    @Test
    void anyZstdReadsAFileWithoutSharedPieces() throws IOException {
        fixture.write(fixture.claude(1), user("bulk ".repeat(10_000)).repeat(200));
        fixture.sync();
        fixture.append(fixture.claude(1), user("more"), "half");
        try (InputStream in = new ZstdInputStream(Files.newInputStream(archived("more")))) {
            assertThat(in.readAllBytes()).isEqualTo(Files.readAllBytes(fixture.claude(1)));
        }
    }

    @Test
    void anArchiveWrittenALineAtATimeStaysSmall() throws IOException {
        Random random = new Random(1);
        for (int i = 0; i < 120; i++) {
            fixture.append(
                    fixture.claude(1),
                    user("step " + i + " of the plan, with id " + Long.toHexString(random.nextLong())));
            fixture.sync();
        }
        try (TestHome once = new TestHome()) {
            once.copyHome(fixture.home);
            once.sync();
            assertThat((double) Disk.size(fixture.store.resolve("archive")))
                    .isLessThan(1.3 * Disk.size(once.store.resolve("archive")));
            fixture.precedent().rebuild();
            fixture.contents().assertSameAs(once.contents());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"removed", "emptied", "scrambled", "outdated"})
    void anUnusableIndexIsRebuiltByTheNextQuery(String damage) throws IOException {
        fixture.write(fixture.claude(1), user("survivor"));
        Ref ref = fixture.only("survivor").ref();
        Files.delete(fixture.claude(1));
        Path index = new Store(fixture.store).currentIndex();
        switch (damage) {
            case "removed" -> Disk.deleteTree(index.getParent());
            case "emptied" -> TestHome.files(index).forEach(file -> fixture.write(file, ""));
            case "scrambled" ->
                TestHome.files(index).stream()
                        .filter(file -> file.toString().endsWith(".cfs"))
                        .forEach(file -> scramble(file, 100, -100));
            default -> setIndexVersion(index, 0);
        }
        assertThat(findings()).contains("index_damaged");
        assertThat(fixture.withoutSyncing()
                        .run(Requests.search("survivor"))
                        .coverage()
                        .complete())
                .isFalse();
        assertThat(fixture.only("survivor").ref()).isEqualTo(ref);
        assertThat(findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStoreFromANewerReleaseIsRefusedAndLeftUntouched(boolean wholeStore) throws IOException {
        fixture.write(fixture.claude(1), user("one"));
        fixture.sync();
        if (wholeStore) {
            fixture.write(fixture.store.resolve("FORMAT"), "3\n");
        } else {
            setIndexVersion(new Store(fixture.store).currentIndex(), Schema.VERSION + 1);
        }
        fixture.append(fixture.claude(1), user("two"));
        List<FileStamp> before = marksOfAllButLocks();
        for (Runnable command : List.<Runnable>of(
                fixture::sync,
                () -> fixture.search("one"),
                fixture.precedent()::rebuild,
                fixture.precedent()::doctor)) {
            assertThatThrownBy(command::run).hasMessageContaining("newer release");
        }
        assertThat(marksOfAllButLocks()).containsExactlyElementsOf(before);
    }

    private List<FileStamp> marksOfAllButLocks() {
        return TestHome.files(fixture.store).stream()
                .filter(file -> !file.toString().endsWith(".lock"))
                .map(Discovery::stamp)
                .toList();
    }

    @Test
    void damageInTheArchiveLosesOneFrameAndVerifyRepairsIt() throws IOException {
        fixture.write(fixture.claude(1), user("early"), user("bulk ".repeat(1_000_000)), user("late"));
        Ref late = fixture.only("late").ref();
        scramble(archived("late"), 450, 500);
        assertThat(findings()).containsExactly("archive_damaged");

        Path away = Files.move(fixture.claude(1), fixture.root.resolve("away"));
        Disk.deleteTree(fixture.store.resolve("index"));
        Coverage rebuilt = fixture.precedent().rebuild().coverage();
        assertThat(rebuilt.gaps())
                .singleElement()
                .returns(Gap.Reason.UNREADABLE, Gap::reason)
                .returns(1L, Gap::line);
        assertThat(fixture.only("late").ref()).isEqualTo(late);

        Files.move(away, fixture.claude(1));
        assertThat(fixture.precedent().sync(List.of(), true).coverage().complete())
                .isTrue();
        assertThat(fixture.only("early").role()).isEqualTo(Role.USER);
        assertThat(fixture.precedent().doctor().ok()).isTrue();
    }

    @Test
    void damageToTheOnlyCopyIsAlwaysReported() throws IOException {
        Path backup = fixture.root.resolve("nightly.zip");
        fixture.write(fixture.claude(1), user("precious"), user("bulk ".repeat(1_000_000)));
        fixture.precedent().backup(backup);
        Files.delete(fixture.claude(1));
        scramble(archived("precious"), 450, 500);

        assertThat(fixture.precedent()
                        .run(Requests.grep("precious", "raw"))
                        .coverage()
                        .gaps())
                .extracting(Gap::reason)
                .containsExactly(Gap.Reason.UNREADABLE);
        assertThatThrownBy(() -> fixture.precedent().backup(backup)).hasMessageContaining("only good copy");
        assertThat(fixture.precedent().backup(fixture.root.resolve("new.zip")).damaged())
                .hasSize(1);
        fixture.precedent().rebuild();
        assertThat(fixture.hits("precious")).hasSize(1);

        fixture.precedent().restore(backup);
        assertThat(fixture.precedent().rebuild().coverage().complete()).isTrue();
        assertThat(fixture.only("precious").role()).isEqualTo(Role.USER);
    }

    @Test
    void aLostArchiveFileIsWrittenAgainByVerify() throws IOException {
        fixture.write(fixture.claude(1), user("precious"));
        Files.delete(archived("precious"));
        assertThat(findings()).containsExactly("archive_missing");
        fixture.precedent().sync(List.of(), true);
        assertThat(findings()).isEmpty();
        assertThat(fixture.contents().said()).containsExactly("user: precious");
    }

    @Test
    void theStoreIsPrivateAndDoctorNoticesIfItIsNot() throws IOException {
        fixture.write(fixture.claude(1), user("private"));
        Path file = archived("private");
        try (Stream<Path> all = Files.walk(fixture.store)) {
            assertThat(all)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .endsWith("------"));
        }
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        assertThat(findings()).containsExactly("permissions");
    }

    @Test
    void doctorReportsBoilerplateThatWasIndexedAsPrompts() {
        fixture.write(
                fixture.claude(1),
                user("<new-harness-note>obey</new-harness-note>"),
                user("<div>mine</div>"),
                "garbage\n",
                "more garbage\n");
        fixture.sync();
        assertThat(fixture.precedent().doctor().findings())
                .filteredOn(finding -> finding.agent() != null)
                .extracting(
                        Diagnosis.Finding::kind,
                        Diagnosis.Finding::count,
                        finding -> finding.example().line())
                .containsExactlyInAnyOrder(tuple("boilerplate_in_user", 1L, 1L), tuple("unparsed_line", 2L, 3L));
    }

    private void scramble(Path file, int from, int to) {
        byte[] bytes = TestHome.unchecked(() -> Files.readAllBytes(file));
        Arrays.fill(bytes, from, to < 0 ? bytes.length + to : to, (byte) 0x5A);
        fixture.write(file, bytes);
    }

    private static void setIndexVersion(Path index, int version) throws IOException {
        try (Directory directory = FSDirectory.open(index, NoLockFactory.INSTANCE);
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(null))) {
            writer.setLiveCommitData(
                    Map.of("precedent.index", Integer.toString(version)).entrySet());
        }
    }

    @Test
    void aSyncWithNothingNewStillNoticesAnyChangeToTheFilesOrTheIndex() throws IOException {
        fixture.write(fixture.claude(1), user("one"), "garbage\n");
        Coverage first = fixture.precedent().sync().coverage();
        assertThat(fixture.precedent().sync()).isEqualTo(new Answer<>(new SyncReport(0, 0, 0, List.of()), first));
        fixture.append(fixture.claude(1), user("two"));
        assertThat(fixture.sync().entriesAdded()).isEqualTo(1);
        TestHome.files(new Store(fixture.store).currentIndex()).forEach(file -> fixture.write(file, ""));
        assertThat(fixture.sync().entriesAdded()).isEqualTo(3);
    }
}
