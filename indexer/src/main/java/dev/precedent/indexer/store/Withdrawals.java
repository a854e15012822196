package dev.precedent.indexer.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What must stay out of the team's cluster, one item a line. */
public record Withdrawals(Set<String> lines) {
    /** All that strict masking hides. */
    public static final Withdrawals STRICT = new Withdrawals(Set.of("redact strict"));

    private static final String SESSION = "session ";
    private static final String PROJECT = "project ";

    public static Withdrawals of(Store store) throws IOException {
        return parse(Disk.read(file(store)));
    }

    public static Withdrawals parse(String text) {
        return new Withdrawals(
                text.lines().map(String::strip).filter(line -> !line.isEmpty()).collect(toSet()));
    }

    /** A project is named as in {@code team.share}. */
    public static Withdrawals of(Collection<SourceKey> sessions, Collection<String> projects) {
        return new Withdrawals(Stream.concat(
                        sessions.stream().map(key -> SESSION + key),
                        projects.stream().map(project -> PROJECT + project.replaceAll("\\R", " ")))
                .collect(toSet()));
    }

    public boolean isEmpty() {
        return lines.isEmpty();
    }

    public boolean covers(SourceKey session) {
        return lines.contains(SESSION + session);
    }

    public boolean isStrict() {
        return lines.containsAll(STRICT.lines);
    }

    public List<SourceKey> sessions() {
        return after(SESSION).flatMap(key -> SourceKey.parse(key).stream()).toList();
    }

    public List<String> projects() {
        return after(PROJECT).toList();
    }

    private Stream<String> after(String start) {
        return lines.stream()
                .filter(line -> line.startsWith(start))
                .map(line -> line.substring(start.length()))
                .sorted();
    }

    public Withdrawals plus(Withdrawals other) {
        return new Withdrawals(
                Stream.concat(lines.stream(), other.lines.stream()).collect(toSet()));
    }

    public Withdrawals minus(Withdrawals other) {
        return new Withdrawals(
                lines.stream().filter(line -> !other.lines.contains(line)).collect(toSet()));
    }

    public Withdrawals alsoIn(Withdrawals other) {
        return new Withdrawals(lines.stream().filter(other.lines::contains).collect(toSet()));
    }

    public String text() {
        return lines.stream().sorted().map(line -> line + "\n").collect(joining());
    }

    /** The caller holds the write lock. */
    public void save(Store store) throws IOException {
        Disk.replace(file(store), text());
    }

    private static Path file(Store store) {
        return store.folder().resolve("withdrawn");
    }
}
