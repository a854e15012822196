package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Requests.where;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.testing.Contents;
import dev.precedent.indexer.testing.Damage;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random histories of a few files, checked against a plain list of what was ever synced. */
class ModelTest {
    @Property(seed = "6", tries = 12)
    void everyLineEverSyncedSurvivesDamageToTheArchive(@ForAll long seed) throws IOException {
        try (TestHome fixture = new TestHome()) {
            Model model = new Model(fixture, new Random(seed));
            model.damaging = true;
            for (int step = 0; step < 70; step++) {
                model.act();
            }
            Disk.deleteTree(fixture.home);
            fixture.precedent().rebuild();
            Disk.deleteTree(fixture.store.resolve("index"));
            model.synced.forEach((text, ref) -> assertThat(fixture.read(ref.toString()))
                    .anyMatch(entry -> entry.ref().equals(ref) && entry.text().equals(text)));
        }
    }

    @Property(seed = "5", tries = 12)
    void everyLineEverSyncedIsFoundOnceAndARebuildAgrees(@ForAll long seed) throws IOException {
        try (TestHome fixture = new TestHome()) {
            Model model = new Model(fixture, new Random(seed));
            for (int step = 0; step < 70; step++) {
                model.act();
            }
            model.sync();
            Contents live = fixture.contents();
            assertThat(fixture.hits("", where("role", Role.USER)))
                    .extracting(Excerpt::text)
                    .containsExactlyInAnyOrderElementsOf(model.synced.keySet());
            model.synced.forEach((text, ref) -> assertThat(fixture.read(ref.toString()))
                    .anyMatch(entry -> entry.ref().equals(ref) && entry.text().equals(text)));
            assertThat(fixture.precedent().doctor().ok()).isTrue();
            Disk.deleteTree(fixture.home);
            Disk.deleteTree(fixture.store.resolve("index"));
            fixture.precedent().rebuild();
            fixture.contents().assertSameAs(live);
        }
    }

    private static final class Transcript {
        Path path;
        String written = "";
        String unwritten = "";
    }

    private static final class Model {
        /** Each line's text, with the ref that it had when it was first found. */
        final Map<String, Ref> synced = new HashMap<>();

        boolean damaging;

        private final TestHome fixture;
        private final Random random;
        private final List<Transcript> files = new ArrayList<>();
        private int serial;

        Model(TestHome fixture, Random random) {
            this.fixture = fixture;
            this.random = random;
            for (int i = 0; i < 3; i++) {
                files.add(new Transcript());
                files.get(i).path = fixture.claude(i);
            }
        }

        void act() throws IOException {
            Transcript file = files.get(random.nextInt(files.size()));
            switch (random.nextInt(13)) {
                case 0, 1, 2 -> append(file, Integer.MAX_VALUE);
                case 3 -> append(file, random.nextInt(150));
                case 4 ->
                    replace(
                            file,
                            file.written.substring(
                                    0, file.written.lastIndexOf('\n', random.nextInt(file.written.length() + 1)) + 1));
                case 5 ->
                    replace(
                            file,
                            file.written
                                            .lines()
                                            .filter(line -> line.endsWith("}}") && random.nextBoolean())
                                            .map(line -> line + "\n")
                                            .collect(joining())
                                    + newLine());
                case 6 ->
                    move(
                            file,
                            fixture.home
                                    .resolve(".claude/projects/-moved" + random.nextInt(3))
                                    .resolve(file.path.getFileName()));
                case 7 -> compress(file);
                case 8 -> {
                    remove(file);
                    file.written = "";
                    file.unwritten = "";
                }
                case 9 -> damage();
                default -> sync();
            }
        }

        private void damage() throws IOException {
            Path archive = fixture.store.resolve("archive");
            List<Path> archived = damaging && Files.exists(archive) ? TestHome.files(archive) : List.of();
            if (!archived.isEmpty()) {
                Path file = archived.get(random.nextInt(archived.size()));
                byte[] bytes = Files.readAllBytes(file);
                if (bytes.length > 0 && random.nextBoolean()) {
                    Damage.flip(file, bytes, random.nextInt(bytes.length));
                } else {
                    Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length + 1)));
                }
            }
        }

        private String newLine() {
            return Lines.user("line" + serial++);
        }

        private void append(Transcript file, int most) throws IOException {
            if (Files.deleteIfExists(compressed(file))) {
                fixture.write(file.path, file.written);
            }
            String next = file.unwritten.isEmpty() ? newLine() : file.unwritten;
            String piece = next.substring(0, Math.min(most, next.length()));
            file.unwritten = next.substring(piece.length());
            file.written += piece;
            fixture.append(file.path, piece);
        }

        private void replace(Transcript file, String content) throws IOException {
            Files.deleteIfExists(compressed(file));
            if (random.nextBoolean()) {
                remove(file);
            }
            fixture.write(file.path, content);
            file.written = content;
            file.unwritten = "";
        }

        private void move(Transcript file, Path target) throws IOException {
            if (Files.exists(file.path) && !Files.exists(compressed(file))) {
                Files.createDirectories(target.getParent());
                file.path = Files.move(file.path, target);
            }
        }

        private void compress(Transcript file) throws IOException {
            if (Files.exists(file.path)) {
                fixture.compress(file.path);
                if (random.nextBoolean()) {
                    Files.delete(file.path);
                }
            }
        }

        private static void remove(Transcript file) throws IOException {
            Files.deleteIfExists(file.path);
            Files.deleteIfExists(compressed(file));
        }

        private static Path compressed(Transcript file) {
            return Path.of(file.path + ".zst");
        }

        void sync() {
            fixture.sync();
            Map<String, Ref> found = new HashMap<>();
            fixture.hits("", where("role", Role.USER)).forEach(hit -> found.put(hit.text(), hit.ref()));
            for (Transcript file : files) {
                Pattern.compile("\"(line\\d+)\"}}")
                        .matcher(file.written)
                        .results()
                        .map(match -> match.group(1))
                        .forEach(text -> synced.putIfAbsent(text, requireNonNull(found.get(text), text)));
            }
        }
    }
}
