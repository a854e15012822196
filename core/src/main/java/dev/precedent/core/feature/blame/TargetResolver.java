package dev.precedent.core.feature.blame;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.PrecedentException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether an argument names a file or a commit. A file comes first. */
record TargetResolver(Path workingFolder, @Nullable Path repo, Deadline deadline) {
    /** Also takes git's {@code FROM,TO}, and a compiler's {@code LINE:COLUMN}. */
    private static final Pattern WITH_LINES = Pattern.compile("(.+?):(\\d{1,18})(?:[-,](\\d{1,18})|:\\d+)?");

    Target resolve(String argument) throws IOException {
        Path folder = repo == null ? workingFolder : workingFolder.resolve(repo).normalize();
        if (!Files.isDirectory(folder)) {
            throw PrecedentException.usage(spell ->
                    "%s is not a folder. Name a git repository with %s.".formatted(folder, spell.apply("repo")));
        }
        Path whole = existing(argument, folder);
        if (whole != null && Files.isRegularFile(whole)) {
            return lines(whole, null, folder);
        }
        Matcher parts = WITH_LINES.matcher(argument);
        if (parts.matches()) {
            Path file = existing(parts.group(1), folder);
            if (file == null || !Files.isRegularFile(file)) {
                throw PrecedentException.usage("There is no file %s in %s.".formatted(parts.group(1), folder));
            }
            return lines(file, range(parts), folder);
        }
        Git git = new Git(folder, deadline);
        revParse(git, "--git-dir");
        Optional<String> hash = commitNamed(argument, git);
        if (hash.isEmpty()) {
            throw PrecedentException.usage(
                    whole != null
                            ? "%s is a folder. Name a file in it, or a commit.".formatted(argument)
                            : "'%s' is neither a file nor a commit in %s. Give FILE, FILE:LINE, FILE:FROM-TO or a commit."
                                    .formatted(argument, folder));
        }
        return CommitReader.read(git, hash.get());
    }

    /** Looks in the working folder, and then in the repository's. */
    private @Nullable Path existing(String name, Path folder) {
        try {
            List<Path> found = Stream.of(workingFolder, folder)
                    .map(base -> base.resolve(name).normalize())
                    .filter(Files::exists)
                    .toList();
            return found.stream()
                    .filter(path -> path.startsWith(folder))
                    .findFirst()
                    .or(() -> found.stream().findFirst())
                    .orElse(null);
        } catch (InvalidPathException notAPath) {
            return null;
        }
    }

    private static LineRange range(Matcher parts) {
        long first = Long.parseLong(parts.group(2));
        long last = parts.group(3) == null ? first : Long.parseLong(parts.group(3));
        if (first < 1 || last < first) {
            throw PrecedentException.usage(
                    "Lines are counted from 1, and a range goes upwards, as in %s:10-20.".formatted(parts.group(1)));
        }
        return new LineRange(first, last);
    }

    private Target lines(Path given, @Nullable LineRange range, Path folder) throws IOException {
        Path file = given.toRealPath();
        Path top = topOf(requireNonNull(file.getParent()));
        if (repo != null && !file.startsWith(topOf(folder))) {
            throw PrecedentException.usage(spell ->
                    "%s is not in the repository at %s. Leave out %s.".formatted(given, folder, spell.apply("repo")));
        }
        return LinesReader.read(
                new Git(top, deadline), top.relativize(file).toString().replace(File.separatorChar, '/'), range);
    }

    private Path topOf(Path folder) throws IOException {
        return folder.resolve(revParse(new Git(folder, deadline), "--show-cdup"))
                .toRealPath();
    }

    private static String revParse(Git git, String option) throws IOException {
        Git.Output output = git.run("rev-parse", option);
        if (output.error().contains("not a git repository")) {
            throw PrecedentException.usage(
                    spell -> "%s is not in a git repository. Run blame in one, or name one with %s."
                            .formatted(git.folder(), spell.apply("repo")));
        }
        if (!output.succeeded()) {
            throw git.failure(output);
        }
        return output.text().strip();
    }

    private static Optional<String> commitNamed(String name, Git git) throws IOException {
        if (name.startsWith("-") || name.contains("\0")) {
            return Optional.empty();
        }
        String hash = git.run("rev-parse", "--verify", "--quiet", name + "^{commit}")
                .text()
                .strip();
        return Optional.of(hash).filter(text -> text.matches("[0-9a-f]{40,64}"));
    }
}
