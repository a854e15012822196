package dev.precedent.indexer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Filters;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.admin.Status;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What every adapter owes, checked on every file under {@code fixtures}. */
class AdapterContractTest {
    private static List<Path> transcripts(TestHome fixture) {
        return TestHome.files(fixture.home).stream()
                .filter(file -> file.toString().endsWith(".jsonl"))
                .toList();
    }

    @Test
    void everyAgentHasFixturesThatItUnderstands() throws IOException {
        try (TestHome fixture = Fixtures.ofEveryAgent()) {
            assertThat(fixture.precedent().sync().coverage())
                    .returns(true, Coverage::complete)
                    .returns(0L, Coverage::unparsed);
            assertThat(fixture.precedent().doctor().findings()).isEmpty();
            assertThat(fixture.precedent().status(Filters.NONE).value().agents())
                    .extracting(Status.AgentCount::agent)
                    .containsExactlyInAnyOrderElementsOf(
                            Agents.ALL.stream().map(Agent::name).toList());
        }
    }

    @Property(seed = "3", tries = 8)
    void splitAnywhereEqualsWhole(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        try (TestHome whole = Fixtures.ofEveryAgent();
                TestHome split = Fixtures.ofEveryAgent()) {
            Map<Path, ByteBuffer> unwritten = new TreeMap<>();
            for (Path file : transcripts(split)) {
                String odd =
                        random.nextBoolean() ? "" : "{\"type\":\"odd\"}{\"type\":\"odder\"} tail\r\n\nnot json é\n";
                whole.append(whole.home.resolve(split.home.relativize(file)), odd);
                unwritten.put(file, ByteBuffer.wrap(Files.readAllBytes(split.append(file, odd))));
                Files.delete(file);
            }
            while (unwritten.values().stream().anyMatch(ByteBuffer::hasRemaining)) {
                unwritten.forEach((file, bytes) -> split.append(file, nextPiece(bytes, random)));
                // Now and then an unfinished line is given up on, only to be finished after all.
                split.letPass(Duration.ofMinutes(2));
                boolean patient = random.nextInt(4) > 0;
                split.letPass(Duration.ofMinutes(patient ? -2 : 0));
                split.sync();
                split.letPass(Duration.ofMinutes(patient ? 0 : -2));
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

    @Property(seed = "4", tries = 15)
    void noRecordMakesAnAdapterThrow(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        try (TestHome fixture = Fixtures.ofEveryAgent()) {
            rewriteRecords(fixture, record -> mangled(record, random));
            fixture.sync();
            assertThat(fixture.precedent().doctor().findings())
                    .extracting(Diagnosis.Finding::message)
                    .noneMatch(message -> message.contains("failed to read"));
        }
    }

    @Test
    void timesAreNeverInvented() throws IOException {
        try (TestHome fixture = Fixtures.ofEveryAgent()) {
            rewriteRecords(fixture, AdapterContractTest::timeless);
            for (Path file : TestHome.files(fixture.home)) {
                if (!transcripts(fixture).contains(file)) {
                    Files.delete(file);
                }
            }
            fixture.sync();
            assertThat(fixture.contents().entries())
                    .isNotEmpty()
                    .allMatch(entry -> entry.metadata().time() == null);
        }
    }

    private static void rewriteRecords(TestHome fixture, UnaryOperator<Json> change) throws IOException {
        for (Path file : transcripts(fixture)) {
            fixture.write(
                    file,
                    Files.readAllLines(file).stream()
                            .map(line -> change.apply(JsonReader.parse(line).orElseThrow()) + "\n")
                            .collect(joining()));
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
        return mapChildren(
                json, (name, value) -> name.toLowerCase(Locale.ROOT).contains("time") ? Json.MISSING : timeless(value));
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
