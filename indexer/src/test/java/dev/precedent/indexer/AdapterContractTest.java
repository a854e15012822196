package dev.precedent.indexer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.admin.Status;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.testing.Contents;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.Revisions;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every adapter owes, checked on every file under {@code fixtures}. */
class AdapterContractTest {
    private static final String DEMO = "demo";
    private static final String LOGIN = "planted-login-token";

    static Stream<String> homes() {
        return Stream.concat(Stream.of(DEMO), Fixtures.agents().stream());
    }

    private static TestHome home(String name) {
        return name.equals(DEMO) ? Fixtures.ofDemoAgents() : Fixtures.of(name);
    }

    private static TestHome ofAllAgents() {
        TestHome all = Fixtures.of(Fixtures.agents().toArray(String[]::new));
        try (TestHome demo = Fixtures.ofDemoAgents()) {
            all.copyHome(demo.home);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all;
    }

    /** The files that hold history, as opposed to those that only lie beside them. */
    private static List<Path> transcripts(TestHome fixture) throws IOException {
        return new Discovery(
                        fixture.settings().build().home(),
                        List.of(fixture.home.resolve("projects"), fixture.home.resolve("Downloads")),
                        List.of(),
                        fixture.store)
                .scan().files().values().stream()
                        .map(DiscoveredFile::path)
                        .sorted()
                        .toList();
    }

    @Test
    void everyAgentHasFixturesThatItUnderstands() throws IOException {
        try (TestHome fixture = ofAllAgents()) {
            assertThat(fixture.precedent().sync().coverage())
                    .returns(true, Coverage::complete)
                    .returns(0L, Coverage::unparsed);
            assertThat(fixture.precedent().doctor().findings()).isEmpty();
            assertThat(fixture.precedent().status(Filters.NONE).value().agents())
                    .extracting(Status.AgentCount::agent)
                    .containsExactlyInAnyOrderElementsOf(
                            Agents.ALL.stream().map(Agent::name).toList());
            Contents synced = fixture.contents();
            fixture.precedent().rebuild();
            fixture.contents().assertSameAs(synced);
        }
    }

    @Test
    void aCopyOfTheHomeFolderIsRecognisedByContent() throws IOException {
        try (TestHome original = ofAllAgents();
                TestHome other = new TestHome()) {
            original.sync();
            other.configure("root = " + original.home);
            other.sync();
            assertThat(other.contents().current())
                    .containsAll(original.contents().current());
            assertThat(other.precedent().status(Filters.NONE).value().agents()).hasSameSizeAs(Agents.ALL);
        }
    }

    @Test
    void noLoginIsStoredAndNothingIsWrittenBesideAFile() throws IOException {
        try (TestHome fixture = ofAllAgents()) {
            fixture.configure("root = ~/\n");
            Map<Path, String> before = contentsUnder(fixture.home);
            assertThat(before.values())
                    .filteredOn(text -> text.startsWith("SQLite") && text.contains(LOGIN))
                    .hasSizeGreaterThanOrEqualTo(4);

            fixture.sync();
            fixture.precedent().doctor();
            Path backup = fixture.root.resolve("backup.zip");
            fixture.precedent().backup(backup);
            assertThat(contentsUnder(fixture.home)).isEqualTo(before);
            assertThat(fixture.contents().said()).noneMatch(text -> text.contains(LOGIN));
            try (FileSystem zip = FileSystems.newFileSystem(backup)) {
                for (Path copy : List.of(fixture.store, zip.getPath("/"))) {
                    assertThat(contentsUnder(copy).values())
                            .anyMatch(text -> text.contains("bubbleId"))
                            .noneMatch(text -> text.contains(LOGIN));
                }
            }
        }
    }

    private static Map<Path, String> contentsUnder(Path folder) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        for (Path file : TestHome.files(folder)) {
            try (InputStream in = file.toString().endsWith(".zst")
                    ? new ZstdInputStream(Files.newInputStream(file))
                    : Files.newInputStream(file)) {
                contents.put(file, new String(in.readAllBytes(), UTF_8));
            }
        }
        return contents;
    }

    @Property(seed = "3", tries = 6)
    void anAppendedFileSplitAnywhereEqualsWhole(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        try (TestHome whole = ofAllAgents();
                TestHome split = new TestHome()) {
            Map<Path, ByteBuffer> unwritten = new TreeMap<>();
            Map<String, DiscoveredFile> found = new Discovery(
                            whole.settings().build().home(), List.of(), List.of(), whole.store)
                    .scan()
                    .files();
            for (Path file : TestHome.files(whole.home)) {
                if (found.containsKey(file.toString())
                        && found.get(file.toString()).name().format() == SourceName.Format.LINES) {
                    whole.append(
                            file,
                            random.nextBoolean()
                                    ? ""
                                    : "{\"type\":\"odd\"}{\"type\":\"odder\"} tail\r\n\nnot json é\n");
                    unwritten.put(
                            split.home.resolve(whole.home.relativize(file)), ByteBuffer.wrap(Files.readAllBytes(file)));
                } else {
                    Files.delete(file);
                }
            }
            while (unwritten.values().stream().anyMatch(ByteBuffer::hasRemaining)) {
                unwritten.forEach((file, bytes) -> split.append(file, nextPiece(bytes, random)));
                // Now and then an unfinished line is given up on, only to be finished after all.
                Duration waited = Duration.ofMinutes(random.nextInt(4) > 0 ? 0 : 2);
                split.letPass(waited);
                split.sync();
                split.letPass(waited.negated());
            }
            whole.sync();
            split.contents().assertSameAs(whole.contents());
        }
    }

    /** Cuts at random, but often just before a brace or a newline, where mistakes are made. */
    private static byte[] nextPiece(ByteBuffer bytes, Random random) {
        int end = Math.min(bytes.limit(), bytes.position() + random.nextInt(1200));
        byte wanted = (byte) "\n{ ".charAt(random.nextInt(3));
        while (wanted != ' ' && end < bytes.limit() && bytes.get(end) != wanted) {
            end++;
        }
        byte[] piece = new byte[end - bytes.position()];
        bytes.get(piece);
        return piece;
    }

    /** Refs count the versions that were archived, so only what a reader sees is compared. */
    @ParameterizedTest
    @MethodSource("homes")
    void aFileThatGrowsInStepsReadsAsTheWhole(String name) throws Exception {
        try (TestHome fixture = home(name);
                TestHome saved = new TestHome()) {
            saved.copyHome(fixture.home);
            fixture.sync();
            List<String> whole = fixture.contents().current();
            Disk.deleteTree(fixture.store);
            for (double share : new double[] {0.2, 0.35, 0.5, 0.65, 0.8}) {
                for (Path file : transcripts(fixture)) {
                    Revisions.shorten(file, share);
                }
                fixture.sync();
                fixture.copyHome(saved.home);
            }
            assertThat(fixture.precedent().sync().coverage().complete()).isTrue();
            assertThat(fixture.contents().current()).containsExactlyInAnyOrderElementsOf(whole);
        }
    }

    @Property(seed = "4", tries = 12)
    void noRecordMakesAnAdapterThrow(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        try (TestHome fixture = ofAllAgents()) {
            for (Path file : TestHome.files(fixture.home)) {
                Revisions.changeJson(file, record -> mangled(record, random));
            }
            fixture.sync();
            assertThat(fixture.precedent().doctor().findings())
                    .extracting(Diagnosis.Finding::message)
                    .noneMatch(message -> message.contains("failed to read"));
        }
    }

    @Property(seed = "5", tries = 6)
    void noDamagedBytesStopASync(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        try (TestHome fixture = ofAllAgents()) {
            for (Path file : transcripts(fixture)) {
                byte[] bytes = Files.readAllBytes(file);
                random.ints(bytes.length / 300, 0, bytes.length).forEach(at -> bytes[at] = (byte) (at * 31));
                fixture.write(
                        file, Arrays.copyOf(bytes, bytes.length - random.nextInt(2) * random.nextInt(bytes.length)));
            }
            fixture.letPass(Duration.ofMinutes(2));
            assertThat(fixture.precedent().sync().coverage().unparsed()).isPositive();
            assertThat(fixture.precedent().doctor().findings())
                    .extracting(Diagnosis.Finding::message)
                    .noneMatch(message -> message.contains("failed to read"));
        }
    }

    @Test
    void timesAreNeverInvented() throws Exception {
        try (TestHome fixture = ofAllAgents()) {
            for (Path file : TestHome.files(fixture.home)) {
                if (Revisions.isDatabase(file)) {
                    Files.delete(file);
                } else {
                    Revisions.changeJson(file, AdapterContractTest::timeless);
                }
            }
            fixture.sync();
            assertThat(fixture.contents().entries())
                    .isNotEmpty()
                    .filteredOn(entry -> entry.metadata().time() != null)
                    .map(Entry::text)
                    .isEmpty();
        }
    }

    private static Json mangled(Json json, Random random) {
        List<Json> surprises = List.of(
                Json.MISSING,
                Json.of(""),
                Json.of("\n<"),
                Json.of(-1),
                Json.of(true),
                Json.array(List.of(Json.of(1))),
                Json.object(Map.of()));
        return mapChildren(
                json,
                (name, value) -> random.nextInt(9) == 0
                        ? surprises.get(random.nextInt(surprises.size()))
                        : mangled(value, random));
    }

    private static Json timeless(Json json) {
        if (json.isString() && json.decoded().isObject()) {
            return Json.of(timeless(json.decoded()).toString());
        }
        return json.isString()
                ? Json.of(json.text().replace("<timestamp>", ""))
                : mapChildren(
                        json,
                        (name, value) ->
                                name.matches("(?i:.*time.*)|ts|created|.*(At|_at)") ? Json.MISSING : timeless(value));
    }

    private static Json mapChildren(Json json, BiFunction<String, Json, Json> change) {
        Map<String, Json> fields = json.fields();
        fields.replaceAll(change);
        return json.isObject()
                ? Json.object(fields)
                : json.isArray()
                        ? Json.array(json.items().stream()
                                .map(item -> change.apply("", item))
                                .toList())
                        : json;
    }
}
