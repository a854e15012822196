package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.indexer.admin.SessionEraser;
import dev.precedent.indexer.admin.Status;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ChangingFilesTest {
    @AutoClose
    private final TestHome bench = new TestHome();

    private final Path file = bench.claude(1);

    @Test
    void aFileThatIsTruncatedAndRegrownIsReadAfresh() {
        String kept = user("kept");
        bench.write(file, kept, user("dropped"));
        bench.sync();
        bench.write(file, kept, user("regrown and a good deal longer than before"));
        assertThat(bench.only("regrown").role()).isEqualTo(Role.USER);
    }

    @Test
    void whatARewriteDropsIsStillFoundAndOldRefsStillRead() {
        String kept = user("kept");
        bench.write(file, user("dropped"), kept);
        Excerpt before = bench.only("kept");
        bench.write(file, kept);

        assertThat(bench.only("dropped").caveats()).containsExactly(Excerpt.Caveat.GONE);
        Excerpt after = bench.only("kept");
        assertThat(after.ref().line()).isEqualTo(1);
        assertThat(after.caveats()).isEmpty();
        assertThat(after.session().key()).isEqualTo(before.session().key());
        assertThat(bench.read(before.ref().toString()))
                .extracting(Excerpt::text, hit -> hit.is(Excerpt.Caveat.GONE))
                .containsExactly(tuple("dropped", true), tuple("kept", false));
        assertThat(bench.precedent().status(Filters.NONE).value())
                .returns(1, Status::sessions)
                .returns(2L, Status::entries);
    }

    @Test
    void refsSurviveMovingCompressingAndExpanding() throws IOException {
        Path plain = bench.write(bench.codex(1), codexHeader(id(1), ""), codexSays("user", "wanderer"));
        Ref ref = bench.only("wanderer").ref();
        Path archived = Files.move(
                plain,
                Files.createDirectories(bench.home.resolve(".codex/archived_sessions"))
                        .resolve(plain.getFileName()));
        assertSameSource(ref, archived);
        Path compressed = bench.compress(archived);
        assertSameSource(ref, archived);
        byte[] content = Files.readAllBytes(archived);
        Files.delete(archived);
        assertSameSource(ref, compressed);
        bench.append(bench.write(archived, content), codexSays("user", "resumed"));
        assertSameSource(ref, archived);
        assertThat(bench.only("resumed").ref()).isEqualTo(new Ref(ref.source(), 3));
    }

    @Test
    void refsSurviveANewName() throws IOException {
        bench.write(file, user("wanderer"));
        Ref ref = bench.only("wanderer").ref();
        Path renamed = bench.append(Files.move(file, file.resolveSibling("other.jsonl")), user("more"));
        assertSameSource(ref, renamed);
    }

    @Test
    void aSecondCopyTakesOverWhenTheFirstGoes() throws IOException {
        bench.write(file, user("wanderer"));
        Ref ref = bench.only("wanderer").ref();
        Path copy = bench.write(
                bench.home.resolve(".claude/projects/-elsewhere").resolve(file.getFileName()),
                Files.readAllBytes(file));
        assertSameSource(ref, file);
        Files.delete(file);
        assertSameSource(ref, copy);
    }

    private void assertSameSource(Ref ref, Path place) {
        assertThat(bench.only("wanderer"))
                .returns(ref, Excerpt::ref)
                .returns(place.toString(), Excerpt::file)
                .returns(List.of(), Excerpt::copies)
                .returns(Set.of(), Excerpt::caveats);
        assertThat(bench.search("wanderer").coverage())
                .returns(true, Coverage::complete)
                .returns(1, Coverage::files);
    }

    @Test
    void twoFilesWithOneNameAndDifferentContentAreBothKept() {
        bench.write(file, user("first twin"));
        bench.write(bench.home.resolve(".claude/projects/-elsewhere").resolve(file.getFileName()), user("second twin"));
        assertThat(bench.hits("twin")).hasSize(2).allMatch(hit -> hit.caveats().isEmpty());
        assertThat(bench.sync().bytesRead()).isZero();
    }

    @Test
    void aVanishedRootRemovesNothingAndItsReturnReadsNothing() throws IOException {
        bench.write(file, user("survivor"));
        Ref ref = bench.only("survivor").ref();
        Path away = Files.move(bench.home, bench.root.resolve("unmounted"));
        assertThat(bench.only("survivor").caveats()).containsExactly(Excerpt.Caveat.GONE);
        bench.precedent().rebuild();
        assertThat(bench.read(ref.toString()))
                .singleElement()
                .returns("survivor", Excerpt::text)
                .returns(Set.of(Excerpt.Caveat.GONE), Excerpt::caveats);

        Files.move(away, bench.home);
        assertThat(bench.sync().bytesRead()).isZero();
        assertThat(bench.only("survivor")).returns(ref, Excerpt::ref).returns(Set.of(), Excerpt::caveats);
    }

    @Test
    void onlyVerifyFindsAnEditThatKeepsSizeAndTime() throws IOException {
        String padding = user("padding ".repeat(2000));
        bench.write(file, padding, with(user("original"), "uuid", "m"), user("tail ".repeat(2000)));
        bench.sync();
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(bench.write(file, Files.readString(file).replace("original", "tampered")), time);
        assertThat(bench.hits("tampered")).isEmpty();

        bench.precedent().sync(List.of(), true);
        assertThat(bench.only("tampered").caveats()).isEmpty();
        assertThat(bench.only("original").caveats()).containsExactly(Excerpt.Caveat.GONE);
        assertThat(bench.precedent().sync(List.of(), true).value().bytesRead()).isZero();
    }

    @Test
    void anAppendReadsOnlyItself() {
        bench.write(file, user("bulk ".repeat(400_000)));
        bench.sync();
        String line = user("small");
        bench.append(file, line);
        assertThat(bench.sync()).isEqualTo(new SyncReport(1, line.length(), 1, List.of()));
    }

    @Test
    void transcriptsAreOnlyEverRead() throws IOException {
        bench.copyHome(TestHome.FIXTURES.resolve("demo"));
        List<FileStamp> before =
                TestHome.files(bench.home).stream().map(Discovery::mark).toList();
        bench.precedent().forget(new SessionEraser.Request(List.of(), "/home/dev/shop"), erasure -> true);
        assertThat(TestHome.files(bench.home).stream().map(Discovery::mark)).containsExactlyElementsOf(before);
    }
}
