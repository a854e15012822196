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
    private final TestHome fixture = new TestHome();

    private final Path file = fixture.claude(1);

    @Test
    void aFileThatIsTruncatedAndRegrownIsReadAfresh() {
        String kept = user("kept");
        fixture.write(file, kept, user("dropped"));
        fixture.sync();
        fixture.write(file, kept, user("regrown and a good deal longer than before"));
        assertThat(fixture.only("regrown").role()).isEqualTo(Role.USER);
    }

    @Test
    void whatARewriteDropsIsStillFoundAndOldRefsStillRead() {
        String kept = user("kept");
        fixture.write(file, user("dropped"), kept);
        Excerpt before = fixture.only("kept");
        fixture.write(file, kept);

        assertThat(fixture.only("dropped").caveats()).containsExactly(Excerpt.Caveat.GONE);
        Excerpt after = fixture.only("kept");
        assertThat(after.ref().line()).isEqualTo(1);
        assertThat(after.caveats()).isEmpty();
        assertThat(after.session().key()).isEqualTo(before.session().key());
        assertThat(fixture.read(before.ref().toString()))
                .extracting(Excerpt::text, hit -> hit.is(Excerpt.Caveat.GONE))
                .containsExactly(tuple("dropped", true), tuple("kept", false));
        assertThat(fixture.precedent().status(Filters.NONE).value())
                .returns(1, Status::sessions)
                .returns(2L, Status::entries);
    }

    @Test
    void refsSurviveMovingCompressingAndExpanding() throws IOException {
        Path plain = fixture.write(fixture.codex(1), codexHeader(id(1), ""), codexSays("user", "wanderer"));
        Ref ref = fixture.only("wanderer").ref();
        Path archived = Files.move(
                plain,
                Files.createDirectories(fixture.home.resolve(".codex/archived_sessions"))
                        .resolve(plain.getFileName()));
        assertSameSource(ref, archived);
        Path compressed = fixture.compress(archived);
        assertSameSource(ref, archived);
        byte[] content = Files.readAllBytes(archived);
        Files.delete(archived);
        assertSameSource(ref, compressed);
        fixture.append(fixture.write(archived, content), codexSays("user", "resumed"));
        assertSameSource(ref, archived);
        assertThat(fixture.only("resumed").ref()).isEqualTo(new Ref(ref.source(), 3));
    }

    @Test
    void refsSurviveANewName() throws IOException {
        fixture.write(file, user("wanderer"));
        Ref ref = fixture.only("wanderer").ref();
        Path renamed = fixture.append(Files.move(file, file.resolveSibling("other.jsonl")), user("more"));
        assertSameSource(ref, renamed);
    }

    @Test
    void aSecondCopyTakesOverWhenTheFirstGoes() throws IOException {
        fixture.write(file, user("wanderer"));
        Ref ref = fixture.only("wanderer").ref();
        Path copy = fixture.write(
                fixture.home.resolve(".claude/projects/-elsewhere").resolve(file.getFileName()),
                Files.readAllBytes(file));
        assertSameSource(ref, file);
        Files.delete(file);
        assertSameSource(ref, copy);
    }

    private void assertSameSource(Ref ref, Path place) {
        assertThat(fixture.only("wanderer"))
                .returns(ref, Excerpt::ref)
                .returns(place.toString(), Excerpt::file)
                .returns(List.of(), Excerpt::copies)
                .returns(Set.of(), Excerpt::caveats);
        assertThat(fixture.search("wanderer").coverage())
                .returns(true, Coverage::complete)
                .returns(1, Coverage::files);
    }

    @Test
    void twoFilesWithOneNameAndDifferentContentAreBothKept() {
        fixture.write(file, user("first twin"));
        fixture.write(
                fixture.home.resolve(".claude/projects/-elsewhere").resolve(file.getFileName()), user("second twin"));
        assertThat(fixture.hits("twin"))
                .hasSize(2)
                .allMatch(hit -> hit.caveats().isEmpty());
        assertThat(fixture.sync().bytesRead()).isZero();
    }

    @Test
    void aVanishedRootRemovesNothingAndItsReturnReadsNothing() throws IOException {
        fixture.write(file, user("survivor"));
        Ref ref = fixture.only("survivor").ref();
        Path away = Files.move(fixture.home, fixture.root.resolve("unmounted"));
        assertThat(fixture.only("survivor").caveats()).containsExactly(Excerpt.Caveat.GONE);
        fixture.precedent().rebuild();
        assertThat(fixture.read(ref.toString()))
                .singleElement()
                .returns("survivor", Excerpt::text)
                .returns(Set.of(Excerpt.Caveat.GONE), Excerpt::caveats);

        Files.move(away, fixture.home);
        assertThat(fixture.sync().bytesRead()).isZero();
        assertThat(fixture.only("survivor")).returns(ref, Excerpt::ref).returns(Set.of(), Excerpt::caveats);
    }

    @Test
    void onlyVerifyFindsAnEditThatKeepsSizeAndTime() throws IOException {
        String padding = user("padding ".repeat(2000));
        fixture.write(file, padding, with(user("original"), "uuid", "m"), user("tail ".repeat(2000)));
        fixture.sync();
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(fixture.write(file, Files.readString(file).replace("original", "tampered")), time);
        assertThat(fixture.hits("tampered")).isEmpty();

        fixture.precedent().sync(List.of(), true);
        assertThat(fixture.only("tampered").caveats()).isEmpty();
        assertThat(fixture.only("original").caveats()).containsExactly(Excerpt.Caveat.GONE);
        assertThat(fixture.precedent().sync(List.of(), true).value().bytesRead())
                .isZero();
    }

    @Test
    void anAppendReadsOnlyItself() {
        fixture.write(file, user("bulk ".repeat(400_000)));
        fixture.sync();
        String line = user("small");
        fixture.append(file, line);
        assertThat(fixture.sync()).isEqualTo(new SyncReport(1, line.length(), 1, List.of()));
    }

    @Test
    void transcriptsAreOnlyEverRead() throws IOException {
        fixture.copyHome(TestHome.FIXTURES.resolve("demo"));
        List<FileStamp> before =
                TestHome.files(fixture.home).stream().map(Discovery::stamp).toList();
        fixture.precedent().forget(new SessionEraser.Request(List.of(), "/home/dev/shop"), erasure -> true);
        assertThat(TestHome.files(fixture.home).stream().map(Discovery::stamp)).containsExactlyElementsOf(before);
    }
}
