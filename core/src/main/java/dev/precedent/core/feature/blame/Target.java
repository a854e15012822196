package dev.precedent.core.feature.blame;

import dev.precedent.core.model.LineRange;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the user asked about, as git describes it. */
sealed interface Target {
    Git git();

    List<TargetFile> files();

    /** Whether the user asked about a line, counted from 0. Other lines are compared only as further evidence. */
    boolean isWanted(int line);

    /** The paths of all files that the repository has at this point. */
    List<String> listFiles() throws IOException;

    /** Lines of a file in the working tree; {@code range} counts from 1. */
    record Lines(Git git, TargetFile file, LineRange range) implements Target {
        @Override
        public List<TargetFile> files() {
            return List.of(file);
        }

        @Override
        public boolean isWanted(int line) {
            return range.contains(line + 1L);
        }

        @Override
        public List<String> listFiles() throws IOException {
            Set<String> deleted = new HashSet<>(names(git.read("ls-files", "-z", "--deleted")));
            return names(git.read("ls-files", "-z", "--cached", "--others", "--exclude-standard")).stream()
                    .filter(path -> !deleted.contains(path))
                    .toList();
        }
    }

    /**
     * A commit's changes from its first parent.
     *
     * @param parentAuthored in milliseconds; 0 if there is no parent
     * @param oldLines the {@linkplain Code#key keys} of the lines that the changed files had before
     */
    record Changes(
            Git git, Commit commit, String message, long parentAuthored, List<TargetFile> files, Set<String> oldLines)
            implements Target {
        String subject() {
            return message.lines().findFirst().orElse("");
        }

        @Override
        public boolean isWanted(int line) {
            return true;
        }

        @Override
        public List<String> listFiles() throws IOException {
            return names(git.read("ls-tree", "-r", "-z", "--name-only", "--full-tree", commit.hash()));
        }
    }

    private static List<String> names(String listing) {
        return Stream.of(listing.split("\0", -1))
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
