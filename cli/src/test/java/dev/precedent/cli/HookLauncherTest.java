package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A hook through the real launcher never harms its agent. */
@Timeout(240)
class HookLauncherTest {
    private static final String PAYLOAD = """
        {"session_id":"%s","cwd":"/w/shop","hook_event_name":"UserPromptSubmit","prompt":"Does the café gateway use exponential backoff?"}""";

    private Checkout checkout;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        checkout = Checkout.in(folder);
        checkout.script(".claude/projects/-shop/a.jsonl", """
        {"uuid":"u","type":"user","cwd":"/w/shop","message":{"content":"The café gateway must not use exponential backoff."}}
        """);
    }

    private Terminal.Result hook(String payload, String... arguments) throws Exception {
        checkout.script("payload", payload);
        return Checkout.run(checkout.command(
                        Stream.concat(Stream.of("hook"), Stream.of(arguments)).toList())
                .redirectInput(checkout.folder().resolve("payload").toFile()));
    }

    @Test
    void itAnswersTheSameWithAndWithoutAServer() throws Exception {
        checkout.run("sync");
        Terminal.Result cold = hook(PAYLOAD.formatted("one"), "claude");
        assertThat(cold.out()).contains("café gateway must not");
        Process server = checkout.command(List.of("watch")).start();
        try {
            assertThat(server.errorReader(UTF_8).readLine()).contains("watching");
            int starts = checkout.count("starts");
            assertThat(hook(PAYLOAD.formatted("two"), "claude")).isEqualTo(cold);
            assertThat(hook(PAYLOAD.formatted("two"), "claude")).isEqualTo(new Terminal.Result(0, "", ""));
            assertThat(checkout.count("starts")).isEqualTo(starts);
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    @Test
    void itIsSilentWhenAnythingIsWrongAndNeverBuilds() throws Exception {
        Terminal.Result silence = new Terminal.Result(0, "", "");
        assertThat(hook(PAYLOAD, "claude")).as("not built").isEqualTo(silence);
        assertThat(checkout.count("builds")).isZero();
        checkout.run("sync");
        assertThat(hook(PAYLOAD, "claude", "--bogus")).isEqualTo(silence);
        checkout.script(".local/share/precedent/default/FORMAT", "damaged");
        assertThat(hook(PAYLOAD, "gemini")).isEqualTo(new Terminal.Result(0, "{}\n", ""));
    }

    @Test
    void itEndsThoughItsInputStaysOpen() throws Exception {
        Process hook = checkout.command(List.of("hook", "claude")).start();
        assertThat(hook.getInputStream().readAllBytes()).isEmpty();
        assertThat(hook.waitFor()).isZero();
    }

    @Test
    void aSessionsStartSyncsWhereNoServerMayRun() throws Exception {
        checkout.run("--version");
        hook("{\"session_id\":\"s\",\"hook_event_name\":\"SessionStart\"}", "claude");
        while (!checkout.run("search", "gateway", "--no-sync").out().contains("must not")
                || Files.notExists(checkout.folder().resolve(".local/share/precedent/default/synced"))) {
            Thread.sleep(100);
        }
    }
}
