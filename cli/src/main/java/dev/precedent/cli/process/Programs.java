package dev.precedent.cli.process;

import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.Platform;
import dev.precedent.core.model.PrecedentException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds programs on the PATH. */
public final class Programs {
    private static final List<String> WINDOWS_EXTENSIONS = List.of(".exe", ".cmd", ".bat");

    private Programs() {}

    /** Looks only in absolute folders, so that a project cannot supply the program. */
    public static Optional<Path> find(String name, Map<String, String> environment) {
        List<String> extensions = Platform.isWindows() ? WINDOWS_EXTENSIONS : List.of("");
        return Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> FilePaths.parse(folder.replaceFirst("^\"(.*)\"$", "$1")))
                .flatMap(folder -> extensions.stream().map(extension -> folder.resolve(name + extension)))
                .filter(file -> file.isAbsolute() && Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Throws unless a batch file can be given these words. cmd.exe has no quoting that keeps every character as text. */
    public static void requireSafeForBatch(List<String> words, String remedy) {
        for (String word : words) {
            Matcher special = Pattern.compile("[\"%!^&|<>\r\n]").matcher(word);
            if (special.find()) {
                throw PrecedentException.usage(
                        "%s is a batch file, and cannot safely be run with %s in its path or arguments. %s"
                                .formatted(
                                        words.getFirst(),
                                        special.group().isBlank() ? "a line break" : special.group(),
                                        remedy));
            }
        }
    }
}
