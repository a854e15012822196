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
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.index.Corruption;
import dev.precedent.indexer.testing.Damage;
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

/** Damage to committed bytes heals from the transcript or the index, and is otherwise a gap. */
class DamageTest {
    @AutoClose
    private final TestHome bench = new TestHome();

    enum Sequel {
        SEARCH,
        VERIFY,
        CRASH,
        REBUILD,
        LOST_INDEX_AFTER_SEARCH
    }

    static Stream<Arguments> eachDamageWithEachSequel() {
        return Stream.of(Damage.values())
                .flatMap(damage -> Stream.of(Sequel.values()).map(sequel -> Arguments.of(damage, sequel)));
    }

    private Path archived(String word) {
        return new Archive(new Store(bench.store)).path(bench.only(word).ref().source());
    }

    private void loseTheIndex() throws IOException {
        Disk.deleteTree(bench.store.resolve("index"));
    }

    private List<String> cited() {
        return bench.hits("").stream()
                .map(hit -> hit.ref() + " " + hit.role() + " " + hit.time() + " "
                        + hit.session().project() + " " + hit.text())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("eachDamageWithEachSequel")
    void theLastCopyOfAConversationSurvives(Damage damage, Sequel sequel) throws IOException {
        bench.write(
                bench.claude(1),
                user("alpha"),
                call("c", "Bash", "command", "make"),
                result("c", "built", false),
                assistant("omega"));
        List<String> before = cited();
        damage.strike(archived("alpha"));
        Files.delete(bench.claude(1));
        switch (sequel) {
            case SEARCH -> bench.search("alpha");
            case VERIFY -> bench.precedent().sync(List.of(), true);
            case CRASH -> new Store(bench.store).set(Store.Marker.SYNCING);
            case REBUILD -> bench.precedent().rebuild();
            case LOST_INDEX_AFTER_SEARCH -> {
                bench.search("alpha");
                loseTheIndex();
            }
        }
        assertThat(cited()).isEqualTo(before);
        assertThat(bench.precedent().rebuild().coverage().complete()).isTrue();
        assertThat(cited()).isEqualTo(before);
        assertThat(bench.precedent().doctor().ok())
                .as("whether the original records are whole")
                .isEqualTo(damage == Damage.FIRST_NOTE || damage == Damage.FIRST_HEADER);
    }

    @ParameterizedTest
    @EnumSource(Damage.class)
    void theTranscriptHealsTheArchiveUnderTheSameRefs(Damage damage) throws IOException {
        bench.write(bench.claude(1), user("alpha"), assistant("omega"));
        List<String> before = cited();
        damage.strike(archived("alpha"));
        bench.precedent().sync(List.of(), true);
        Files.delete(bench.claude(1));
        loseTheIndex();
        assertThat(cited()).isEqualTo(before);
        assertThat(bench.precedent().doctor().ok()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"LAST_BYTES", "FIRST_HEADER", "FIRST_NOTE", "CUT", "EMPTIED"})
    void whatNoCopyHoldsIsAGapThatDoctorNames(Damage damage) throws IOException {
        bench.write(bench.claude(1), user("alpha"), assistant("omega"));
        Path file = archived("alpha");
        damage.strike(file);
        Files.delete(bench.claude(1));
        loseTheIndex();
        boolean complete = bench.search("omega").coverage().complete();
        // A later note may still say whose the file is.
        assertThat(complete).isEqualTo(!bench.hits("omega").isEmpty());
        assertThat(bench.precedent().doctor().ok()).isEqualTo(complete);
    }

    @ParameterizedTest
    @EnumSource(Damage.class)
    void theTranscriptHealsTheArchiveWithoutAnIndex(Damage damage) throws IOException {
        bench.write(bench.claude(1), user("alpha"), assistant("omega"));
        List<String> before = cited();
        damage.strike(archived("alpha"));
        loseTheIndex();
        assertThat(bench.precedent().sync().coverage().complete()).isTrue();
        assertThat(cited()).isEqualTo(before);
        assertThat(bench.precedent().doctor().ok()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aWipedHeaderIsWrittenAgainFromItsData(int frame) throws IOException {
        List<Integer> sizes = List.of(40_000, 1, 1);
        for (int size : sizes) {
            bench.append(
                    bench.claude(1),
                    user("alpha "
                            + new Random(size)
                                    .ints(size)
                                    .mapToObj(Integer::toString)
                                    .collect(joining(" "))));
            bench.sync();
        }
        Path file = new Archive(new Store(bench.store))
                .path(bench.hits("alpha").getFirst().ref().source());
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
        Files.delete(bench.claude(1));
        loseTheIndex();

        assertThat(cited()).isEqualTo(before);
        assertThat(bench.precedent().doctor().ok()).isTrue();
        assertThat(Files.readAllBytes(file)).startsWith(whole);
    }

    @Test
    void salvageThatIsDamagedInItsTurnIsSavedAgain() throws IOException {
        bench.write(
                bench.claude(1),
                IntStream.range(0, 700)
                        .mapToObj(i -> user("n" + i + " padding".repeat(250)))
                        .toArray(String[]::new));
        Path file = archived("n0");
        Damage.EMPTIED.strike(file);
        Files.delete(bench.claude(1));
        bench.sync();
        Damage.flip(file, Files.readAllBytes(file), 100);
        bench.precedent().rebuild();
        assertThat(bench.contents().entries()).hasSize(700);
    }

    @Test
    void anIndexWhoseNameIsLostIsStillSalvagedFrom() throws IOException {
        bench.write(bench.claude(1), user("alpha"));
        Damage.DELETED.strike(archived("alpha"));
        Files.delete(bench.claude(1));
        bench.write(bench.store.resolve("index/CURRENT"), "");
        assertThat(bench.texts("alpha")).containsExactly("alpha");
    }

    @Test
    void anOlderBackupMendsASourceThatHasGrownSince() throws IOException {
        Path backup = bench.root.resolve("b.zip");
        bench.write(
                bench.claude(1),
                user("alpha"),
                result("c", new Random(1).ints(2000).mapToObj(Integer::toString).collect(joining(" ")), false));
        bench.precedent().backup(backup);
        bench.append(bench.claude(1), user("omega"));
        List<String> before = cited();
        Path file = archived("alpha");
        Damage.flip(file, Files.readAllBytes(file), 2000);
        Files.delete(bench.claude(1));
        loseTheIndex();
        assertThat(bench.precedent().restore(backup).renamed()).isEmpty();
        assertThat(cited()).isEqualTo(before);
        assertThat(bench.search("alpha").coverage().complete()).isTrue();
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
        Path backup = bench.root.resolve("b.zip");
        try (TestHome other = new TestHome()) {
            other.write(other.claude(1), start, user("laptop" + " more".repeat(loss == Loss.WHOLE_FILE ? 500 : 0)));
            other.precedent().backup(backup);
        }
        bench.write(bench.claude(1), start, user("desktop"), assistant("done"));
        Ref desktop = bench.only("desktop").ref();
        bench.append(bench.claude(1), user("omega"));
        Path file = archived("omega");
        switch (loss) {
            case LATER_FRAME -> Damage.LAST_BYTES.strike(file);
            case SHARED_FRAME -> Damage.flip(file, Files.readAllBytes(file), 2000);
            case WHOLE_FILE -> Damage.EMPTIED.strike(file);
        }
        Files.delete(bench.claude(1));

        bench.precedent().restore(backup);
        bench.precedent().rebuild();

        assertThat(bench.only("desktop").ref()).isEqualTo(desktop);
        assertThat(bench.texts("laptop")).hasSize(1);
    }

    @Test
    void aFileWithoutAReadableFrameIsKeptThroughBackupAndRestore() throws IOException {
        bench.write(bench.claude(1), user("alpha"));
        Path file = archived("alpha");
        Damage.FIRST_HEADER.strike(file);
        Damage.FIRST_NOTE.strike(file);
        byte[] bytes = Files.readAllBytes(file);
        // The last note goes too, so that nothing says whose the file is.
        Files.write(
                file,
                Arrays.copyOf(
                        bytes,
                        new String(bytes, ISO_8859_1).lastIndexOf("{\"agent\":") > 8
                                ? bytes.length - 10
                                : bytes.length));
        loseTheIndex();
        bench.write(bench.claude(1), user("something else"));
        bench.write(bench.claude(2), user("beta"));

        assertThat(bench.precedent().sync().coverage().gaps())
                .extracting(Gap::detail)
                .containsExactly(Gap.DAMAGED);

        Files.delete(bench.claude(1));
        bench.precedent().backup(bench.root.resolve("b.zip"));
        try (TestHome other = new TestHome()) {
            other.precedent().restore(bench.root.resolve("b.zip"));
            assertThat(other.precedent().doctor().ok()).isFalse();
        }
    }

    @Test
    void aDamagedHeaderInABackupLosesNothing() throws IOException {
        Path backup = bench.root.resolve("b.zip");
        bench.write(bench.claude(1), user("alpha"));
        bench.precedent().backup(backup);
        byte[] bytes = Files.readAllBytes(backup);
        Damage.flip(backup, bytes, new String(bytes, ISO_8859_1).indexOf("P*M\u0018") + 10);
        Files.delete(bench.claude(1));

        try (TestHome other = new TestHome()) {
            assertThatThrownBy(() -> other.precedent().backup(backup)).hasMessageContaining("left untouched");
            other.precedent().restore(backup);
            assertThat(other.texts("alpha")).containsExactly("alpha");
            assertThat(other.precedent().doctor().ok()).isTrue();
        }
    }

    @Test
    void longOutputThatOnlyTheArchiveHeldIsAGap() throws IOException {
        bench.write(bench.claude(1), user("alpha"), result("c", "long output ".repeat(500), false));
        Damage.DELETED.strike(archived("alpha"));
        Files.delete(bench.claude(1));
        assertThat(bench.search("alpha").coverage().gaps())
                .extracting(Gap::detail)
                .containsOnly(Gap.DAMAGED);
        assertThat(bench.precedent().rebuild().coverage().complete()).isFalse();
        assertThat(bench.texts("alpha")).containsExactly("alpha");
    }

    @Test
    void aPlainTextFileIsSalvagedLineByLine() throws IOException {
        bench.write(bench.claude(1), user("alpha"));
        Path spilled = bench.write(bench.beside(1, "tool-results/a.txt"), "first\n\nthird\nfourth\n");
        Ref third = bench.only("third").ref();
        Damage.EMPTIED.strike(archived("third"));
        Files.delete(spilled);
        assertThat(bench.precedent().rebuild().coverage().complete()).isTrue();
        assertThat(bench.only("third").ref()).isEqualTo(third);
    }

    @Test
    void anArchiveFileThatCannotBeOpenedStopsNothingElse() throws IOException {
        bench.write(bench.claude(1), user("alpha"), result("c", "shared output ".repeat(500), false));
        Path file = archived("alpha");
        Files.delete(file);
        Files.createDirectory(file);
        Files.delete(bench.claude(1));
        bench.write(bench.claude(2), user("shared"));
        assertThat(bench.hits("shared")).hasSize(2);
        assertThat(bench.precedent().run(Requests.grep("shared", "raw")))
                .returns(1, answer -> answer.value().total())
                .returns(false, answer -> answer.coverage().complete());
        assertThat(bench.precedent().doctor().findings())
                .extracting(Diagnosis.Finding::kind)
                .contains("archive_unreadable");
        assertThat(bench.precedent().backup(bench.root.resolve("b.zip")).damaged())
                .hasSize(1);
    }

    @Test
    void anInterruptIsNotALostIndex() throws IOException {
        bench.write(bench.claude(1), user("alpha"));
        bench.sync();
        Path index = new Store(bench.store).currentIndex();
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> bench.search("alpha")).hasMessageContaining("interrupted");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(bench.texts("alpha")).hasSize(1);
        assertThat(new Store(bench.store).currentIndex()).isEqualTo(index);
        assertThat(Corruption.explains(new FileSystemException("segments_1", null, "Too many open files")))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStoreOfTheFirstReleaseOpensWhole(boolean withLostFile) throws IOException {
        Path released = TestHome.FIXTURES.resolve("store-88425ea");
        for (Path file : TestHome.files(released)) {
            bench.write(bench.store.resolve(released.relativize(file)), Files.readAllBytes(file));
        }
        if (withLostFile) {
            Files.delete(bench.store.resolve("archive/6/62560fa3fd.zst"));
        }
        assertThat(bench.withoutSyncing()
                        .run(Requests.search("jitter"))
                        .coverage()
                        .complete())
                .isFalse();
        assertThat(bench.only("jitter").ref().record()).isEqualTo("62560fa3fd:16");
        assertThat(bench.contents().entries()).hasSize(49);
        assertThat(Disk.children(bench.store.resolve("index")))
                .as("CURRENT and the new index")
                .hasSize(2);
    }

    @Test
    void theOldIndexStaysUntilTheNewOneIsWhole() throws IOException {
        bench.write(
                bench.claude(1),
                IntStream.range(0, 9000).mapToObj(i -> user("line " + i)).toArray(String[]::new));
        bench.sync();
        Path old = new Store(bench.store).currentIndex();
        TestHome.files(old).stream()
                .filter(file -> file.toString().endsWith(".si"))
                .forEach(file -> bench.write(file, ""));
        Engine hurried =
                Engine.open(bench.settings().timeout(Duration.ofNanos(1)).build());
        assertThat(hurried.run(Requests.search("line")).coverage().complete()).isFalse();
        assertThat(old).exists();
        assertThat(bench.precedent().sync().coverage().complete()).isTrue();
        assertThat(old).doesNotExist();
    }

    @Test
    void damageToTheSmallFilesIsNamedAndStopsNoQuery() {
        bench.write(bench.claude(1), user("alpha"));
        bench.sync();
        bench.write(bench.store.resolve("FORMAT"), "");
        bench.write(bench.store.resolve("paths"), "\0garbled\n");
        assertThat(bench.precedent().doctor().findings())
                .extracting(Diagnosis.Finding::kind)
                .contains("format_damaged", "paths_damaged");
        assertThat(bench.texts("alpha")).hasSize(1);
        assertThat(bench.precedent().sync().coverage().complete()).isFalse();
    }
}
