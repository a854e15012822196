package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.cli.process.WindowsArguments;
import dev.precedent.cli.setup.AgentSetup;
import dev.precedent.cli.setup.Part;
import dev.precedent.cli.setup.Setup;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.Platform;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

/** What runs only on Windows, as far as it can run here. cli/src/test/packages/wine runs the rest. */
@Timeout(240)
class WindowsTest {
    private static final Path LAUNCHER = Path.of("C:\\Program Files\\Ann's\\precedent.cmd");

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        "a b c"   d\te            | [a b c, d, e]
        "ab\\"c" "\\\\" d         | [ab"c, \\, d]
        a\\\\\\b d"e f"g h        | [a\\\\\\b, de fg, h]
        a\\\\\\"b c               | [a\\"b, c]
        a\\\\\\\\"b c" d          | [a\\\\b c, d]
        "say ""no"" now" "" why?  | [say "no" now, , why?]
        """)
    void aCommandLineIsSplitAsTheCRuntimeDoes(String line, String arguments) {
        assertThat(WindowsArguments.split(line)).hasToString(arguments);
    }

    private static List<String> awkwardWords(int count) {
        Random random = new Random(1);
        return Stream.generate(() -> random.ints(random.nextInt(7), 0, 9)
                        .mapToObj(at -> "a資 \t\n\"\\&.".substring(at, at + 1))
                        .collect(joining()))
                .limit(count)
                .toList();
    }

    @Test
    void anyArgumentsSurviveTheVariable() {
        assertThat(WindowsArguments.split(WindowsArguments.join(awkwardWords(5000))))
                .isEqualTo(awkwardWords(5000));
    }

    @Test
    void gitBashPassesArgumentsOnUnchanged() throws Exception {
        Checkout checkout = Checkout.in(home);
        checkout.script("my checkout/cli/bin/precedent.cmd", "#!/bin/sh\nprintf %s \"$PRECEDENT_ARGUMENTS\"\n");
        checkout.script("words", String.join("\0", awkwardWords(150)) + "\0");
        ProcessBuilder launcher = checkout.command(List.of())
                .command(
                        "bash",
                        "-c",
                        "while IFS= read -r -d '' word; do set -- \"$@\" \"$word\"; done <../words; OSTYPE=msys; . ./precedent");
        assertThat(WindowsArguments.split(Checkout.run(launcher).out())).isEqualTo(awkwardWords(150));
    }

    @Test
    void itsEntryPointAsksTheServerAndOtherwiseAnswersItself() throws Exception {
        Checkout checkout = Checkout.in(home);
        String line = "search \"tròn thuế\" --home " + WindowsArguments.join(List.of(Terminal.DEMO.toString()));
        Process server = checkout.command(List.of("watch", "--home", Terminal.DEMO.toString()))
                .start();
        Terminal.Result warm;
        try {
            assertThat(server.errorReader(UTF_8)
                            .lines()
                            .filter(log -> log.contains("from 7 files"))
                            .findFirst())
                    .isPresent();
            warm = entryPoint(checkout, line);
            assertThat(Files.readString(home.resolve("classes"))).doesNotContain("picocli");
        } finally {
            server.destroyForcibly().waitFor();
        }
        assertThat(warm.out()).contains("làm «tròn");
        assertThat(entryPoint(checkout, line)).isEqualTo(warm);
        assertThat(Files.readString(home.resolve("classes"))).contains("picocli");
        assertThat(entryPoint(checkout, "hook gemini --bogus")).isEqualTo(new Terminal.Result(0, "{}\n", ""));
    }

    private Terminal.Result entryPoint(Checkout checkout, String line) throws Exception {
        String build = Files.readString(checkout.root().resolve("cli/target/launcher/app/build"))
                .strip();
        checkout.script("line", line);
        return Checkout.run(checkout.command(List.of())
                .command(
                        "bash",
                        "-c",
                        "LC_ALL=C.UTF-8 PRECEDENT_LAUNCHER=/p PRECEDENT_TYPED=$(cat ../line) exec \"$@\" </dev/null",
                        "",
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djdk.console=java.base",
                        "-Xlog:class+load:file=../classes",
                        "-Dprecedent.build=" + build,
                        "@../class-path",
                        WindowsMain.class.getName()));
    }

    private String setUp(Platform platform, String agent, Part part, String file, String... location)
            throws IOException {
        Setup setup = new Setup(platform, new Home(home, Map.of(), home), LAUNCHER, List.of(location));
        setup.apply(setup.planConnect(List.of(AgentSetup.parse(agent)), Set.of(part)));
        return Files.readString(home.resolve(file));
    }

    @Test
    void agentsStartTheServerThroughCmdAndHooksThroughPowerShell() throws IOException {
        Json server = JsonReader.parse(setUp(Platform.WINDOWS, "claude", Part.SERVER, ".claude.json"))
                .orElseThrow()
                .get("mcpServers")
                .get("precedent");
        assertThat(server.text("command")).isEqualTo("cmd.exe");
        assertThat(server.get("args"))
                .hasToString(Json.array(Stream.of("/d", "/c", "call", LAUNCHER.toString(), "mcp")
                                .map(Json::of)
                                .toList())
                        .toString());
        assertThat(setUp(Platform.WINDOWS, "claude", Part.HOOKS, ".claude/settings.json"))
                .contains(
                        "& 'C:\\\\Program Files\\\\Ann''s\\\\precedent.cmd' 'hook' 'claude'",
                        "\"shell\": \"powershell\"");
        assertThat(setUp(Platform.WINDOWS, "gemini", Part.HOOKS, ".gemini/settings.json"))
                .contains("catch { '{}' }; exit 0")
                .doesNotContain("\"shell\"");
        assertThat(setUp(Platform.WINDOWS, "copilot", Part.HOOKS, ".copilot/hooks/precedent.json"))
                .contains("\"powershell\": ")
                .doesNotContain("\"bash\": ");
    }

    @Test
    void theInstructionsNameTheBashLauncher() throws IOException {
        assertThat(setUp(Platform.WINDOWS, "claude", Part.INSTRUCTIONS, ".claude/CLAUDE.md"))
                .contains("C:/Program Files/", "/precedent'` command in Git Bash.")
                .doesNotContain(".cmd");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    search sync /api/users --project /c/shop | search sync /api/users --project W/c/shop
    --store=/c/s sync /c/a /c/b              | --store=W/c/s sync W/c/a W/c/b
    grep --home /c/h -- --out /c/x           | grep --home W/c/h -- --out /c/x
    """)
    void gitBashTranslatesPathsAndNoText(String typed, String passed) throws Exception {
        Checkout checkout = Checkout.in(home);
        checkout.script("my checkout/cli/bin/precedent.cmd", "#!/bin/sh\nprintf %s \"$PRECEDENT_ARGUMENTS\"\n");
        checkout.script("tools/cygpath", "#!/bin/sh\necho \"W$2\"\n");
        assertThat(Checkout.run(checkout.command(List.of())
                                .command("bash", "-c", "OSTYPE=msys; . ./precedent " + typed))
                        .out())
                .isEqualTo(passed);
    }

    @Test
    void aFolderThatCmdWouldMisreadIsRefused() {
        assertThatThrownBy(() -> setUp(Platform.WINDOWS, "claude", Part.SERVER, ".claude.json", "--store", "D:\\R&D"))
                .hasMessageContaining("cannot safely be run with &");
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void theTaskAndTheLaunchdAgentRunWatchWithALog() throws Exception {
        XPath path = XPathFactory.newInstance().newXPath();
        String task = setUp(
                Platform.WINDOWS, "claude", Part.SERVICE, "AppData/Local/precedent/task.xml", "--store", "D:\\Đức");
        assertThat(task).matches("\\p{ASCII}*");
        assertThat(path.evaluate("//*[local-name()='Arguments']", new InputSource(new StringReader(task))))
                .isEqualTo(
                        "--headless cmd.exe /d /c call \"%s\" watch --store D:\\Đức 2> %s/AppData/Local/precedent/task.log",
                        LAUNCHER, home);
        String agent = setUp(Platform.MACOS, "claude", Part.SERVICE, "Library/LaunchAgents/dev.precedent.watch.plist");
        assertThat(path.evaluate(
                        "//key[.='StandardErrorPath']/following-sibling::*[1]",
                        new InputSource(new StringReader(agent))))
                .isEqualTo(home + "/Library/Logs/precedent.log");
    }
}
