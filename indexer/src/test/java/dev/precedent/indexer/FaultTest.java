package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.admin.SessionEraser;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.testing.Contents;
import dev.precedent.indexer.testing.FaultyDisk;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moves the point of failure through every I/O step of a piece of work, as SQLite's tests do. */
class FaultTest {
    private static final String EARLY = user("early") + call("c", "Bash", "command", "make");
    private static final String LATE = result("c", "built", false) + assistant("late " + "and long ".repeat(30));
    private static final String DOOMED = user("only in the store");
    private static final String OTHER = user("another session");

    private static void prepare(TestHome fixture) throws IOException {
        fixture.write(fixture.claude(1), EARLY);
        fixture.write(fixture.claude(2), DOOMED);
        fixture.sync();
        Files.delete(fixture.claude(2));
        fixture.append(fixture.claude(1), LATE);
        fixture.write(fixture.claude(3), OTHER);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSyncRunLosesAndDuplicatesNothing(boolean powerGoes) throws IOException {
        failEachStep(powerGoes, FaultTest::prepare, Engine::sync, Engine::sync);
    }

    @Test
    void theFirstSyncRunLosesAndDuplicatesNothing() throws IOException {
        failEachStep(true, fixture -> fixture.write(fixture.claude(1), EARLY, LATE), Engine::sync, Engine::sync);
    }

    @Test
    void aRebuildLosesAndDuplicatesNothing() throws IOException {
        failEachStep(true, FaultTest::prepare, Engine::rebuild, Engine::sync);
    }

    @Test
    void anyWriterFinishesAForgetOrItNeverBegan() throws IOException {
        Consumer<Engine> forget =
                precedent -> precedent.forget(new SessionEraser.Request(List.of(id(2)), null), erasure -> true);
        failEachStep(
                true,
                fixture -> {
                    prepare(fixture);
                    fixture.sync();
                },
                forget,
                precedent -> {
                    precedent.sync();
                    if (precedent.status(Filters.NONE).value().sessions() == 3) {
                        assertThat(precedent
                                        .run(Requests.read(id(2)))
                                        .value()
                                        .windows()
                                        .getFirst()
                                        .entries())
                                .hasSize(1);
                        forget.accept(precedent);
                    }
                });
    }

    private interface Preparation {
        void of(TestHome fixture) throws IOException;
    }

    private static void failEachStep(
            boolean powerGoes, Preparation preparation, Consumer<Engine> work, Consumer<Engine> afterwards)
            throws IOException {
        try (TestHome fixture = new TestHome()) {
            preparation.of(fixture);
            Map<Path, byte[]> before = new HashMap<>();
            for (Path file : Files.exists(fixture.store) ? TestHome.files(fixture.store) : List.<Path>of()) {
                before.put(file, Files.readAllBytes(file));
            }
            work.accept(fixture.precedent());
            afterwards.accept(fixture.precedent());
            Contents expected = fixture.contents();

            int step = 1;
            for (boolean failed = true; failed; step++) {
                Disk.deleteTree(fixture.store);
                before.forEach(fixture::write);
                FaultyDisk disk = new FaultyDisk(step, powerGoes);
                try {
                    work.accept(on(disk, fixture));
                } catch (PrecedentException e) {
                    assertThat(e.kind()).as("step %d: %s", step, e).isEqualTo(PrecedentException.Kind.DISK_FULL);
                }
                failed = disk.hasFailed();
                disk.losePower(new Random(step));
                assertThat(fixture.precedent().doctor().ok())
                        .as("doctor after step %d", step)
                        .isTrue();
                afterwards.accept(on(new FaultyDisk(Integer.MAX_VALUE, false), fixture));
                assertThat(fixture.contents()).as("after step %d", step).isEqualTo(expected);
                assertThat(fixture.precedent().doctor().findings())
                        .as("after step %d", step)
                        .extracting(Diagnosis.Finding::kind)
                        .isSubsetOf("disk_space", "permissions");
            }
            assertThat(step).isGreaterThan(20);
        }
    }

    /** Even one that never fails is of use: it does not wait for the real disk. */
    private static Engine on(FaultyDisk disk, TestHome fixture) {
        return Engine.open(
                fixture.settings().store(disk.wrapPath(fixture.store)).build());
    }
}
