package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.Importance;
import dev.precedent.core.feature.sessions.Liveness;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.feature.sessions.SessionList;
import dev.precedent.core.feature.sessions.SessionsResult;
import dev.precedent.core.request.Arguments;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionsTest {
    @AutoClose
    private final TestHome fixture = Fixtures.ofDemoAgents();

    private List<String> titles(String title, Importance least, boolean live, String... meta) {
        Requests.Draft<SessionsResult> request = Requests.sessions()
                .with("title", title)
                .with("sort", "importance")
                .with("min_importance", least)
                .with("live", live)
                .with("limit", 0)
                .with(new Arguments(List.of(), Map.of("meta", List.of(meta))));
        return ((SessionList) fixture.precedent().run(request).value())
                .sessions().stream().map(item -> item.summary().title()).toList();
    }

    @Test
    void titleWordsAndImportance() {
        assertThat(titles("timeout FIX", Importance.TRIVIAL, false)).containsExactly("Fix checkout timeouts");
        assertThat(titles("hoa don", Importance.TRIVIAL, false)).containsExactly("Làm tròn thuế trên hóa đơn");
        assertThat(titles("", Importance.LIGHT, false))
                .startsWith("Fix checkout timeouts")
                .doesNotContain("Find gateway callers");
    }

    @ParameterizedTest
    @CsvSource({
        "session.meta.agent.name=ikma,1",
        "wake[-1].meta.by=ci,1",
        "wake[0].meta.by=ci,0",
        "wake.meta.by=dana,1",
        "wake[2].meta.by=ci,0",
        "wake[1].headless=true,1",
        "session.start.data.context.branch=captions,1",
        "session.meta.agent=ikma,0"
    })
    void metaLooksAtTheRecordsOwnFields(String condition, int count) {
        assertThat(titles("", Importance.TRIVIAL, false, condition)).hasSize(count);
    }

    @Test
    void metaConditionsCombineWithAnd() {
        assertThat(titles("", Importance.TRIVIAL, false, "wake.meta.by=ci", "wake.meta.by=nobody"))
                .isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aProcessIsLiveOnlyWithItsOwnStartTimeAndUntilItExits() throws IOException {
        Path transcript = Path.of(fixture.only("exiftool").file());
        String stat = Files.readString(Path.of("/proc/self/stat"));
        String started = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[19];
        String start = "{'type':'process_start','id':?,'timestamp':'" + Instant.now() + "','pid':"
                + ProcessHandle.current().pid() + ",'pid_start_time':?}";
        fixture.append(transcript, line(start, "reused", "linux:1" + started));
        assertThat(titles("", Importance.TRIVIAL, true)).isEmpty();
        fixture.append(transcript, line(start, "own", "linux:" + started));
        assertThat(titles("", Importance.TRIVIAL, true)).containsExactly("Strip photo locations");
        fixture.append(transcript, line("{'type':'process_exit','process_start_id':'own'}"));
        assertThat(titles("", Importance.TRIVIAL, true)).isEmpty();
    }

    @Test
    void otherwiseLivenessDependsOnRecentWrites() {
        fixture.write(
                fixture.claude(1),
                with(user("just now"), "timestamp", Instant.now().toString()));
        assertThat(fixture.detail("just now").item().live()).isEqualTo(Liveness.RECENT_WRITES);
        fixture.letPass(Duration.ofHours(1));
        assertThat(titles("", Importance.TRIVIAL, true)).isEmpty();
    }

    @Test
    void oneSessionInDetail() throws IOException {
        SessionDetail detail = fixture.detail("Fix checkout timeouts");
        assertThat(detail.tools()).isEqualTo(Map.of("Agent", 1, "Bash", 2, "Edit", 2, "Grep", 1));
        assertThat(detail.childSessions()).extracting(SessionSummary::title).containsExactly("Find gateway callers");
        assertThat(detail.item().resume())
                .isEqualTo("cd /home/dev/shop && claude --resume "
                        + detail.item().summary().id());

        Files.delete(Path.of(detail.item().summary().file()));
        assertThat(fixture.detail("Fix checkout timeouts").item())
                .returns(null, SessionList.Item::resume)
                .returns(false, item -> item.summary().onDisk());
    }
}
