package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.cli.operation.Exit;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.text.shell.CommandSplitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The commands in the manual's shell blocks run on the demo. */
class DocExamplesTest {
    /** These keep running, or need an agent, a cluster or a repository. Their own tests run them, and here only their flags are checked. */
    private static final Set<String> NOT_RUN =
            Set.of("ui", "watch", "new", "wake", "wait", "copy", "remove", "team", "blame");

    static List<List<String>> examples() throws IOException {
        List<List<String>> examples = new ArrayList<>();
        for (Path page : Stream.concat(
                        Stream.of(Path.of("../README.md")), FileNames.matching(Path.of("../docs"), "*.md").stream())
                .toList()) {
            Pattern.compile("(?s)```sh\n(.*?)```")
                    .matcher(Files.readString(page))
                    .results()
                    .flatMap(block -> CommandSplitter.split(block.group(1)).stream())
                    .filter(command -> command.words().getFirst().equals("precedent"))
                    .forEach(command -> examples.add(command.arguments()));
        }
        return examples;
    }

    @ParameterizedTest
    @MethodSource("examples")
    void itRuns(List<String> arguments, @TempDir Path folder) throws IOException {
        Path home = folder.resolve("home");
        Path project = folder.resolve("shop");
        copyDemo(home, project);
        copyDemo(project.resolve("ci/transcripts"), project);
        Terminal terminal = new Terminal(home, folder.resolve("store"));
        if (arguments.contains("--team") || (!arguments.isEmpty() && NOT_RUN.contains(arguments.getFirst()))) {
            String help = terminal.run(arguments.getFirst(), "--help").out();
            assertThat(arguments)
                    .filteredOn(word -> word.startsWith("--"))
                    .allMatch(flag -> help.matches("(?s).*" + flag + "\\s.*"));
        } else {
            Terminal.Result result = terminal.runIn(project, arguments.toArray(String[]::new));
            assertThat(result.status()).as(result.err()).isLessThan(Exit.ERROR);
        }
    }

    private static void copyDemo(Path target, Path project) throws IOException {
        try (Stream<Path> files = Files.walk(Terminal.DEMO)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = target.resolve(Terminal.DEMO.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.writeString(copy, Files.readString(file).replace("/home/dev/shop", project.toString()));
            }
        }
    }
}
