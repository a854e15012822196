package dev.precedent.indexer.agents;

import static dev.precedent.indexer.testing.Requests.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AntigravityTest {
    private final TestHome fixture = Fixtures.of("antigravity");

    @AfterEach
    void close() throws IOException {
        fixture.close();
    }

    @Test
    void everyFileIsUnderstood() {
        assertThat(fixture.precedent().sync().coverage())
                .returns(true, Coverage::complete)
                .returns(0L, Coverage::unparsed);
        assertThat(fixture.precedent().doctor().findings()).isEmpty();
    }

    @Test
    void namesTheProjectAndModel() {
        assertThat(fixture.only("index").session())
                .returns("Speed up the catalogue", SessionSummary::title)
                .returns("/work/shop", SessionSummary::project)
                .returns("Gemini 3.1 Pro (Low)", SessionSummary::model);
        assertThat(fixture.contents().usage())
                .extracting(usage -> usage.tokens().input())
                .containsExactly(80L);
    }

    @Test
    void anErrorMessageIsTheResultOfItsCall() {
        assertThat(calls("catalogue.conf")).extracting(Excerpt::status).containsExactly(Outcome.ERROR);
        assertThatThrownBy(() -> fixture.hits("", where("edited", "catalogue.conf")))
                .hasMessageContaining("No edited file");
        assertThat(fixture.hits("", where("edited", "/work/shop/catalogue.py"))).isNotEmpty();
    }

    @Test
    void aBackgroundCommandEndsWithItsMessage() {
        assertThat(calls("bench")).extracting(Excerpt::status).containsExactly(Outcome.ERROR);
        assertThat(fixture.only("slow").tool()).isEqualTo("run_command");
    }

    @Test
    void aSubagentHasItsParentAndItsFullText() {
        assertThat(fixture.only("second").session())
                .returns(SessionKind.SUBAGENT, SessionSummary::kind)
                .returns(fixture.only("index").session().key(), SessionSummary::parent);
        assertThat(fixture.hits("truncated")).isEmpty();
    }

    @Test
    void aConversationWithNoTranscriptIsReported() {
        fixture.write(fixture.home.resolve(".gemini/antigravity/conversations/1234.pb"), "encrypted");
        fixture.sync();
        assertThat(fixture.precedent().doctor().findings())
                .singleElement()
                .asString()
                .contains("1234.pb");
    }

    private List<Excerpt> calls(String words) {
        return fixture.hits(words).stream()
                .filter(hit -> hit.role() == Role.TOOL_CALL)
                .toList();
    }
}
