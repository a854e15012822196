package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Ref;
import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.admin.SessionEraser;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.index.Corruption;
import dev.precedent.indexer.testing.Damage;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage to committed bytes is repaired from the transcript or the index, and is otherwise a gap. */
class DamageTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    enum NextStep {
        SEARCH,
        VERIFY,
        CRASH,
        REBUILD,
        LOST_INDEX_AFTER_SEARCH
    }

    static Stream<Arguments> eachDamageWithEachNextStep() {
        return Stream.of(Damage.values())
                .flatMap(damage -> Stream.of(NextStep.values()).map(next -> Arguments.of(damage, next)));
    }

    private Path archived(String word) {
        return new Archive(new Store(fixture.store))
                .path(fixture.only(word).ref().source());
    }

    private void loseTheIndex() throws IOException {
        Disk.deleteTree(fixture.store.resolve("index"));
    }

    private List<String> cited() {
        return fixture.hits("").stream()
                .map(hit -> hit.ref() + " " + hit.role() + " " + hit.time() + " "
                        + hit.session().project() + " " + hit.text())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("eachDamageWithEachNextStep")
    void theLastCopyOfAConversationSurvives(Damage damage, NextStep next) throws IOException {
        fixture.write(
                fixture.claude(1),
                user("alpha"),
                call("c", "Bash", "command", "make"),
                result("c", "built", false),
                assistant("omega"));
        List<String> before = cited();
        damage.applyTo(archived("alpha"));
        Files.delete(fixture.claude(1));
        switch (next) {
            case SEARCH -> fixture.search("alpha");
            case VERIFY -> fixture.precedent().sync(List.of(), true);
            case CRASH -> new Store(fixture.store).set(Store.Marker.SYNCING);
            case REBUILD -> fixture.precedent().rebuild();
            case LOST_INDEX_AFTER_SEARCH -> {
                fixture.search("alpha");
                loseTheIndex();
            }
        }
        assertThat(cited()).isEqualTo(before);
        assertThat(fixture.precedent().rebuild().coverage().complete()).isTrue();
        assertThat(cited()).isEqualTo(before);
        assertThat(fixture.precedent().doctor().ok())
                .as("whether the original records are whole")
                .isEqualTo(damage == Damage.FIRST_METADATA || damage == Damage.FIRST_HEADER);
    }

    @ParameterizedTest
    @EnumSource(Damage.class)
    void theTranscriptRepairsTheArchiveUnderTheSameRefs(Damage damage) throws IOException {
        fixture.write(fixture.claude(1), user("alpha"), assistant("omega"));
        List<String> before = cited();
        damage.applyTo(archived("alpha"));
        fixture.precedent().sync(List.of(), true);
        Files.delete(fixture.claude(1));
        loseTheIndex();
        assertThat(cited()).isEqualTo(before);
        assertThat(fixture.precedent().doctor().ok()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"LAST_BYTES", "FIRST_HEADER", "FIRST_METADATA", "CUT", "EMPTIED"})
    void whatNoCopyHoldsIsAGapThatDoctorNames(Damage damage) throws IOException {
        fixture.write(fixture.claude(1), user("alpha"), assistant("omega"));
        Path file = archived("alpha");
        damage.applyTo(file);
        Files.delete(fixture.claude(1));
        loseTheIndex();
        boolean complete = fixture.search("omega").coverage().complete();
        // A later metadata frame may still identify the source.
        assertThat(complete).isEqualTo(!fixture.hits("omega").isEmpty());
        assertThat(fixture.precedent().doctor().ok()).isEqualTo(complete);
    }

    @ParameterizedTest
    @EnumSource(Damage.class)
    void theTranscriptRepairsTheArchiveWithoutAnIndex(Damage damage) throws IOException {
        fixture.write(fixture.claude(1), user("alpha"), assistant("omega"));
        List<String> before = cited();
        damage.applyTo(archived("alpha"));
        loseTheIndex();
        assertThat(fixture.precedent().sync().coverage().complete()).isTrue();
        assertThat(cited()).isEqualTo(before);
        assertThat(fixture.precedent().doctor().ok()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aWipedHeaderIsWrittenAgainFromItsData(int frame) throws IOException {
        List<Integer> sizes = List.of(40_000, 1, 1);
        for (int size : sizes) {
            fixture.append(
                    fixture.claude(1),
                    user("alpha "
                            + new Random(size)
                                    .ints(size)
                                    .mapToObj(Integer::toString)
                                    .collect(joining(" "))));
            fixture.sync();
        }
        Path file = new Archive(new Store(fixture.store))
                .path(fixture.hits("alpha").getFirst().ref().source());
        List<String> before = cited();
        byte[] whole = Files.readAllBytes(file);
        int header = Pattern.compile("P\\*M\\x18")
                .matcher(new String(whole, ISO_8859_1))
                .results()
                .toList()
                .get(frame)
                .start();
        byte[] wiped = whole.clone();
        Arrays.fill(wiped, header, header + 56, (byte) 0);
        Files.write(file, wiped);
        Files.delete(fixture.claude(1));
        loseTheIndex();

        assertThat(cited()).isEqualTo(before);
        assertThat(fixture.precedent().doctor().ok()).isTrue();
        assertThat(Files.readAllBytes(file)).startsWith(whole);
    }

    @Test
    void damagedRecoveredFramesAreRecoveredAgain() throws IOException {
        fixture.write(
                fixture.claude(1),
                IntStream.range(0, 700)
                        .mapToObj(i -> user("n" + i + " padding".repeat(250)))
                        .toArray(String[]::new));
        Path file = archived("n0");
        Damage.EMPTIED.applyTo(file);
        Files.delete(fixture.claude(1));
        fixture.sync();
        Damage.flip(file, Files.readAllBytes(file), 100);
        fixture.precedent().rebuild();
        assertThat(fixture.contents().entries()).hasSize(700);
    }

    @Test
    void aQueryRecoversFromAnIndexWhoseNameIsLost() throws IOException {
        fixture.write(fixture.claude(1), user("alpha"));
        Damage.DELETED.applyTo(archived("alpha"));
        Files.delete(fixture.claude(1));
        fixture.write(fixture.store.resolve("index/CURRENT"), "");
        assertThat(fixture.texts("alpha")).containsExactly("alpha");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "nosuchindex\n"})
    void aRebuildRecoversFromAnIndexWhoseNameIsLost(String current) throws IOException {
        fixture.write(fixture.claude(1), user("alpha"));
        Damage.DELETED.applyTo(archived("alpha"));
        Files.delete(fixture.claude(1));
        fixture.write(fixture.store.resolve("index/CURRENT"), current);
        fixture.precedent().rebuild();
        assertThat(fixture.texts("alpha")).containsExactly("alpha");
    }

    @Test
    void aLargerLeftoverIndexDoesNotHideTheOneWithTheLastCopy() throws IOException {
        fixture.write(fixture.claude(1), user("alpha"));
        fixture.sync();
        Path leftover = fixture.root.resolve("leftover");
        for (Path file : TestHome.files(new Store(fixture.store).currentIndex())) {
            fixture.write(leftover.resolve(file.getFileName()), Files.readAllBytes(file));
        }
        fixture.write(leftover.resolve("_zz.fdt"), new byte[1 << 20]);
        fixture.append(fixture.claude(1), user("omega"));
        Damage.DELETED.applyTo(archived("omega"));
        Files.delete(fixture.claude(1));
        Files.move(leftover, fixture.store.resolve("index/leftover"));
        Files.delete(fixture.store.resolve("index/CURRENT"));
        assertThat(fixture.texts("")).containsExactly("omega", "alpha");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sync", "rebuild", "forget"})
    void aReplacedIndexWithTheLastCopyStaysUntilItIsRecoveredFrom(String command) throws IOException {
        fixture.write(fixture.claude(1), user("alpha"));
        fixture.write(fixture.claude(2), user("beta"));
        Path file = archived("alpha");
        Files.delete(file);
        Files.createDirectory(file);
        Files.delete(fixture.claude(1));
        Files.delete(fixture.store.resolve("index/CURRENT"));
        fixture.sync();
        switch (command) {
            case "rebuild" ->
                assertThatThrownBy(() -> fixture.precedent().rebuild()).hasMessageContaining("was kept");
            case "forget" ->
                assertThatThrownBy(() -> fixture.precedent()
                                .forget(new SessionEraser.Request(List.of(Lines.id(2)), null), shown -> true))
                        .hasMessageContaining("was kept");
            default -> fixture.sync();
        }
        Files.delete(file);
        fixture.sync();
        assertThat(fixture.texts("")).containsExactly("beta", "alpha");
        assertThat(Disk.children(fixture.store.resolve("index"))).hasSize(2);
    }

    @Test
    void anOlderBackupRepairsASourceThatHasGrownSince() throws IOException {
        Path backup = fixture.root.resolve("b.zip");
        fixture.write(
                fixture.claude(1),
                user("alpha"),
                result("c", new Random(1).ints(2000).mapToObj(Integer::toString).collect(joining(" ")), false));
        fixture.precedent().backup(backup);
        fixture.append(fixture.claude(1), user("omega"));
        List<String> before = cited();
        Path file = archived("alpha");
        Damage.flip(file, Files.readAllBytes(file), 2000);
        Files.delete(fixture.claude(1));
        loseTheIndex();
        assertThat(fixture.precedent().restore(backup).renamed()).isEmpty();
        assertThat(cited()).isEqualTo(before);
        assertThat(fixture.search("alpha").coverage().complete()).isTrue();
    }

    enum Loss {
        LATER_FRAME,
        SHARED_FRAME,
        WHOLE_FILE
    }

    @ParameterizedTest
    @EnumSource(Loss.class)
    void aBackupThatHasDivergedReplacesNothing(Loss loss) throws IOException {
        String start = user(
                "start " + new Random(1).ints(2000).mapToObj(Integer::toString).collect(joining(" ")));
        Path backup = fixture.root.resolve("b.zip");
        try (TestHome other = new TestHome()) {
            other.write(other.claude(1), start, user("laptop" + " more".repeat(loss == Loss.WHOLE_FILE ? 500 : 0)));
            other.precedent().backup(backup);
        }
        fixture.write(fixture.claude(1), start, user("desktop"), assistant("done"));
        Ref desktop = fixture.only("desktop").ref();
        fixture.append(fixture.claude(1), user("omega"));
        Path file = archived("omega");
        switch (loss) {
            case LATER_FRAME -> Damage.LAST_BYTES.applyTo(file);
            case SHARED_FRAME -> Damage.flip(file, Files.readAllBytes(file), 2000);
            case WHOLE_FILE -> Damage.EMPTIED.applyTo(file);
        }
        Files.delete(fixture.claude(1));

        fixture.precedent().restore(backup);
        fixture.precedent().rebuild();

        assertThat(fixture.only("desktop").ref()).isEqualTo(desktop);
        assertThat(fixture.texts("laptop")).hasSize(1);
    }

    @Test
    void aFileWithoutAReadableFrameIsKeptThroughBackupAndRestore() throws IOException {
        fixture.write(fixture.claude(1), user("alpha"));
        Path file = archived("alpha");
        Damage.FIRST_HEADER.applyTo(file);
        Damage.FIRST_METADATA.applyTo(file);
        byte[] bytes = Files.readAllBytes(file);
        // Removes the last metadata frame too, so that nothing identifies the source.
        Files.write(
                file,
                Arrays.copyOf(
                        bytes,
                        new String(bytes, ISO_8859_1).lastIndexOf("{\"agent\":") > 8
                                ? bytes.length - 10
                                : bytes.length));
        loseTheIndex();
        fixture.write(fixture.claude(1), user("something else"));
        fixture.write(fixture.claude(2), user("beta"));

        assertThat(fixture.precedent().sync().coverage().gaps())
                .extracting(Gap::detail)
                .containsExactly(Gap.DAMAGED);

        Files.delete(fixture.claude(1));
        fixture.precedent().backup(fixture.root.resolve("b.zip"));
        try (TestHome other = new TestHome()) {
            other.precedent().restore(fixture.root.resolve("b.zip"));
            assertThat(other.precedent().doctor().ok()).isFalse();
        }
    }

    @Test
    void aDamagedHeaderInABackupLosesNothing() throws IOException {
        Path backup = fixture.root.resolve("b.zip");
        fixture.write(fixture.claude(1), user("alpha"));
        fixture.precedent().backup(backup);
        byte[] bytes = Files.readAllBytes(backup);
        Damage.flip(backup, bytes, new String(bytes, ISO_8859_1).indexOf("P*M\u0018") + 10);
        Files.delete(fixture.claude(1));

        try (TestHome other = new TestHome()) {
            assertThatThrownBy(() -> other.precedent().backup(backup)).hasMessageContaining("left untouched");
            other.precedent().restore(backup);
            assertThat(other.texts("alpha")).containsExactly("alpha");
            assertThat(other.precedent().doctor().ok()).isTrue();
        }
    }

    @Test
    void longOutputThatOnlyTheArchiveHeldIsAGap() throws IOException {
        fixture.write(fixture.claude(1), user("alpha"), result("c", "long output ".repeat(500), false));
        Damage.DELETED.applyTo(archived("alpha"));
        Files.delete(fixture.claude(1));
        assertThat(fixture.search("alpha").coverage().gaps())
                .extracting(Gap::detail)
                .containsOnly(Gap.DAMAGED);
        assertThat(fixture.precedent().rebuild().coverage().complete()).isFalse();
        assertThat(fixture.texts("alpha")).containsExactly("alpha");
    }

    @Test
    void aPlainTextFileIsRecoveredLineByLine() throws IOException {
        fixture.write(fixture.claude(1), user("alpha"));
        Path spilled = fixture.write(fixture.beside(1, "tool-results/a.txt"), "first\n\nthird\nfourth\n");
        Ref third = fixture.only("third").ref();
        Damage.EMPTIED.applyTo(archived("third"));
        Files.delete(spilled);
        assertThat(fixture.precedent().rebuild().coverage().complete()).isTrue();
        assertThat(fixture.only("third").ref()).isEqualTo(third);
    }

    @Test
    void anArchiveFileThatCannotBeOpenedStopsNothingElse() throws IOException {
        fixture.write(fixture.claude(1), user("alpha"), result("c", "shared output ".repeat(500), false));
        Path file = archived("alpha");
        Files.delete(file);
        Files.createDirectory(file);
        Files.delete(fixture.claude(1));
        fixture.write(fixture.claude(2), user("shared"));
        assertThat(fixture.hits("shared")).hasSize(2);
        assertThat(fixture.precedent().run(Requests.grep("shared", "raw")))
                .returns(1, answer -> answer.value().total())
                .returns(false, answer -> answer.coverage().complete());
        assertThat(fixture.precedent().doctor().findings())
                .extracting(Diagnosis.Finding::kind)
                .contains("archive_unreadable");
        assertThat(fixture.precedent().backup(fixture.root.resolve("b.zip")).damaged())
                .hasSize(1);
    }

    @Test
    void anInterruptIsNotALostIndex() throws IOException {
        fixture.write(fixture.claude(1), user("alpha"));
        fixture.sync();
        Path index = new Store(fixture.store).currentIndex();
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> fixture.search("alpha")).hasMessageContaining("interrupted");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(fixture.texts("alpha")).hasSize(1);
        assertThat(new Store(fixture.store).currentIndex()).isEqualTo(index);
        assertThat(Corruption.isCauseOf(new FileSystemException("segments_1", null, "Too many open files")))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStoreOfTheFirstReleaseOpensWhole(boolean withLostFile) throws IOException {
        Path released = TestHome.FIXTURES.resolve("store-88425ea");
        for (Path file : TestHome.files(released)) {
            fixture.write(fixture.store.resolve(released.relativize(file)), Files.readAllBytes(file));
        }
        if (withLostFile) {
            Files.delete(fixture.store.resolve("archive/6/62560fa3fd.zst"));
        }
        assertThat(fixture.withoutSyncing()
                        .run(Requests.search("jitter"))
                        .coverage()
                        .complete())
                .isFalse();
        assertThat(fixture.only("jitter").ref().record()).isEqualTo("62560fa3fd:16");
        assertThat(fixture.contents().entries()).hasSize(49);
        assertThat(Disk.children(fixture.store.resolve("index")))
                .as("CURRENT and the new index")
                .hasSize(2);
    }

    @Test
    void theOldIndexStaysUntilTheNewOneIsComplete() throws IOException {
        fixture.write(
                fixture.claude(1),
                IntStream.range(0, 9000).mapToObj(i -> user("line " + i)).toArray(String[]::new));
        fixture.sync();
        Path old = new Store(fixture.store).currentIndex();
        TestHome.files(old).stream()
                .filter(file -> file.toString().endsWith(".si"))
                .forEach(file -> fixture.write(file, ""));
        Engine hurried =
                Engine.open(fixture.settings().timeout(Duration.ofNanos(1)).build());
        assertThat(hurried.run(Requests.search("line")).coverage().complete()).isFalse();
        assertThat(old).exists();
        assertThat(fixture.precedent().sync().coverage().complete()).isTrue();
        assertThat(old).doesNotExist();
    }

    @Test
    void damageToTheSmallFilesIsNamedAndStopsNoQuery() {
        fixture.write(fixture.claude(1), user("alpha"));
        fixture.sync();
        fixture.write(fixture.store.resolve("FORMAT"), "");
        fixture.write(fixture.store.resolve("paths"), "\0garbled\n");
        assertThat(fixture.precedent().doctor().findings())
                .extracting(Diagnosis.Finding::kind)
                .contains("format_damaged", "paths_damaged");
        assertThat(fixture.texts("alpha")).hasSize(1);
        assertThat(fixture.precedent().sync().coverage().complete()).isFalse();
    }
}
