package dev.precedent.indexer.agents;

import static dev.precedent.indexer.agents.Conversations.said;
import static dev.precedent.indexer.agents.Conversations.summary;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ChatGptTest {
    private static final String TIDES = "e0000000-0000-4000-8000-000000000001";
    private static final List<String> SAID = List.of(
            "user undone: Plot the tides.",
            "assistant undone: Which harbour?",
            "user: Plot the tides at Dover.",
            "thinking: A table is needed.",
            "tool_call error: import tides",
            "tool_result error: ModuleNotFoundError",
            "assistant: High water at Dover is at noon.");

    @AutoClose
    private final TestHome fixture = Fixtures.of("chatgpt");

    private final Path export = fixture.home.resolve("Downloads/chatgpt/conversations.json");

    /** The export with a prompt added under one message. */
    private String continuedAt(String parent) throws IOException {
        return Files.readString(export)
                .replace("\"current_node\": \"n8\"", "\"current_node\": \"n9\"")
                .replace("\"mapping\": {", """
                "mapping": {"n9": {"parent": "%s", "message": {"author": {"role": "user"}, "content": {"parts": ["And Calais?"]}}},
                """.formatted(parent));
    }

    @Test
    void otherBranchesAreUndoneAndCitationsRemoved() {
        assertThat(said(fixture, TIDES)).isEqualTo(SAID);
        assertThat(summary(fixture, TIDES))
                .extracting(SessionSummary::title, SessionSummary::model, SessionSummary::project)
                .containsExactly("Tides", "gpt-5", null);
    }

    @Test
    void newerExportInAZipFileAddsOnlyWhatIsNew() throws IOException {
        fixture.sync();
        int before = fixture.contents().entries().size();
        try (ZipOutputStream zip =
                new ZipOutputStream(Files.newOutputStream(fixture.home.resolve("Downloads/newer.zip")))) {
            zip.putNextEntry(new ZipEntry("conversations-000.json"));
            zip.write(continuedAt("n8").getBytes(UTF_8));
        }

        assertThat(said(fixture, TIDES)).containsAll(SAID).endsWith("user: And Calais?");
        assertThat(fixture.contents().entries()).hasSize(before + 1);
    }

    @Test
    void newerExportDecidesWhichBranchIsCurrent() throws IOException {
        fixture.sync();
        fixture.write(fixture.home.resolve("Downloads/newer/conversations.json"), continuedAt("n3"));

        assertThat(said(fixture, TIDES))
                .hasSize(SAID.size() + 1)
                .contains("user: Plot the tides.", "user undone: Plot the tides at Dover.");
    }

    @Test
    void olderExportUndoesNothing() throws IOException {
        String older = Files.readString(export);
        fixture.write(export, continuedAt("n8"));
        List<String> before = said(fixture, TIDES);
        fixture.write(fixture.home.resolve("Downloads/older/conversations.json"), older);

        assertThat(said(fixture, TIDES)).isEqualTo(before).endsWith("user: And Calais?");
    }
}
