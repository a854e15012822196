package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recorded and estimated cost, as the commands show them. */
class CostTest {
    private static final String PRICES = """
            price = small input=1 output=10 cache_read=0.1 cache_write=2 cache_write_1h=4 fast=3 over=200000 input=5 output=50
            price = plain input=1 output=1
            """;
    private static final String TIME = "2026-03-01T10:00:00Z";

    @TempDir
    Path folder;

    private Terminal terminal;
    private int responses;

    @BeforeEach
    void makeHome() throws IOException {
        terminal = new Terminal(folder.resolve("home"), folder.resolve("store"));
        configure(PRICES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'input_tokens':1000,'output_tokens':100 | 0.002
            'cache_read_input_tokens':1000,'cache_creation_input_tokens':1000 | 0.0021
            'cache_creation_input_tokens':1000,'cache_creation':{'ephemeral_1h_input_tokens':250} | 0.0025
            'input_tokens':1000,'speed':'fast' | 0.003
            'input_tokens':1000,'service_tier':'priority' | 0.001
            'input_tokens':200000,'output_tokens':100 | 0.201
            'input_tokens':1,'cache_read_input_tokens':200000,'output_tokens':100 | 1.005005
            """)
    void eachResponseHasTheRatesOfItsCacheTierSpeedAndSize(String usage, double dollars) throws IOException {
        claude(1, reply("small", TIME, usage), reply("small", TIME, usage));
        Json total = usage().get("total");
        assertThat(total.get("estimated_cost").decimal()).isEqualTo(2 * dollars);
        assertThat(total.text("estimated_cost_partial")).isEqualTo("false");
        assertThat(total.get("cost").isNumber()).isFalse();
    }

    @Test
    void codexFollowsItsServiceTierSettingAndATotalIsNoLongPrompt() throws IOException {
        String settings =
                "{'type':'event_msg','payload':{'type':'thread_settings_applied','thread_settings':{'service_tier':'%s'}}}";
        String count =
                "{'type':'event_msg','payload':{'type':'token_count','info':{'total_token_usage':{'input_tokens':%d},'last_token_usage':{'input_tokens':100000}}}}";
        String file = ".codex/sessions/2026/03/01/rollout-2026-03-01T10-00-00-" + id(1) + ".jsonl";
        append(
                file,
                "{'type':'session_meta','payload':{'id':'" + id(1) + "'}}",
                "{'type':'turn_context','payload':{'model':'small'}}",
                "{'type':'event_msg','payload':{'type':'user_message','message':'hello'}}",
                count.formatted(100_000),
                settings.formatted("priority"));
        terminal.run("sync");
        append(file, count.formatted(200_000), settings.formatted("default"), count.formatted(500_000));
        assertThat(terminal.run("sql", "SELECT round(estimated_cost, 6) FROM usage ORDER BY input, 1", "--as", "csv")
                        .out()
                        .lines()
                        .skip(1))
                .containsExactly("0.1", "0.1", "0.3", "0.2");
    }

    @Test
    void whatHasNoPriceIsNamedAndMakesItsSumsPartial() throws IOException {
        claude(1, million("plain", TIME), million("plain-2", TIME));
        claude(2, million("plain", "2026-03-02T10:00:00Z"));
        claude(3, reply("plain", TIME, "'input_tokens':5,'speed':'fast'"));
        Json usage = usage("--by", "day");
        assertThat(usage.get("unpriced_models").items())
                .extracting(Json::text)
                .containsExactly("plain (fast)", "plain-2");
        assertThat(estimates(usage)).containsExactly("2026-03-01 1.0 true", "2026-03-02 1.0 false");
        assertThat(terminal.run("usage").out())
                .containsPattern("total .* \\$2\\.00\\+")
                .contains("is partial (+)", "no price for plain (fast), plain-2");
        assertThat(terminal.run("sessions", id(1)).out()).contains("$1.00 estimated (partial)");
        assertThat(terminal.run("usage", id(2), "--turns").out())
                .contains("$1.00 ")
                .doesNotContain("+", "partial");
    }

    @Test
    void aSessionWithoutTokensMakesItsSumsPartial() throws IOException {
        claude(1, million("plain", TIME), million("plain", "2026-04-01T10:00:00Z"));
        claude(2, reply("plain", TIME, ""));
        Json usage = usage("--by", "month");
        assertThat(estimates(usage)).containsExactly("2026-03 1.0 true", "2026-04 1.0 false");
        assertThat(usage.get("total").get("estimated_cost_partial").isTrue()).isTrue();
        assertThat(usage.get("unpriced_models").items()).isEmpty();
    }

    @Test
    void theRecordedCostStaysApartAndIsPartialIfOneAgentAloneRecordsIt() throws IOException {
        claude(1, million("plain", TIME));
        append(
                ".pi/agent/sessions/--work--/2026-03-01_" + id(2) + ".jsonl",
                "{'type':'session','id':'" + id(2) + "','cwd':'/work'}",
                "{'type':'message','id':'a','message':{'role':'assistant','model':'small','content':'ok',"
                        + "'usage':{'cacheWrite':100000,'cacheWrite1h':100000,'cost':{'total':7}}}}");
        assertThat(usage().get("total").toString())
                .contains(
                        "\"cost\":7.0",
                        "\"cost_partial\":true",
                        "\"estimated_cost\":1.4",
                        "\"estimated_cost_partial\":false");
        assertThat(terminal.run("usage").out())
                .containsPattern("pi .* \\$7\\.00  ")
                .containsPattern("total .* \\$7\\.00\\+ +\\$1\\.40  ")
                .contains("the recorded cost is partial");
        assertThat(usage("--agent", "pi").get("total").text("cost_partial")).isEqualTo("false");
    }

    @Test
    void aConfiguredPriceReplacesTheShippedOneWithoutASync() throws IOException {
        claude(1, million("claude-haiku-4-5-20251001", TIME));
        assertThat(estimates(usage())).containsExactly("claude 1.0 false");
        configure("price = Claude-Haiku-4.5\tINPUT = 0.25 output=0\r\n");
        assertThat(estimates(usage("--no-sync"))).containsExactly("claude 0.25 false");
    }

    @Test
    void aSnapshotKeepsWhatThePriceDependsOn() throws IOException {
        claude(
                1,
                reply(
                        "small",
                        TIME,
                        "'speed':'fast','cache_creation_input_tokens':100000,'cache_creation':{'ephemeral_1h_input_tokens':100000}"),
                million("small", TIME));
        String snapshot = folder.resolve("snapshot.jsonl").toString();
        terminal.run("export", "--out", snapshot);
        terminal = new Terminal(folder.resolve("other"), folder.resolve("other-store"));
        configure(PRICES);
        terminal.run("sync", snapshot);
        assertThat(usage().get("total").get("estimated_cost").decimal()).isEqualTo(6.2);
    }

    @Test
    void weeksAndMonthsAreLocalAndWeeksHaveTheIsoYear() throws IOException {
        claude(
                1,
                million("plain", "2025-12-28T14:59:00Z"),
                million("plain", "2025-12-28T15:00:00Z"),
                million("plain", "2025-12-31T15:00:00Z"));
        Clock tokyo = Clock.system(ZoneId.of("Asia/Tokyo"));
        assertThat(estimates(
                        terminal.runAt(tokyo, "usage", "--by", "week", "--json").json()))
                .containsExactly("2025-W52 1.0 false", "2026-W01 2.0 false");
        assertThat(estimates(terminal.runAt(tokyo, "usage", "--by", "month", "--json")
                        .json()))
                .containsExactly("2025-12 2.0 false", "2026-01 1.0 false");
    }

    private Json usage(String... flags) {
        return terminal.run(Stream.concat(Stream.of("usage", "--json"), Stream.of(flags))
                        .toArray(String[]::new))
                .json();
    }

    private static List<String> estimates(Json usage) {
        return usage.get("groups").items().stream()
                .map(group -> String.join(
                        " ", group.text("key"), group.text("estimated_cost"), group.text("estimated_cost_partial")))
                .toList();
    }

    private String million(String model, String time) {
        return reply(model, time, "'input_tokens':1000000");
    }

    private String reply(String model, String time, String usage) {
        responses++;
        return "{'type':'assistant','uuid':'u%d','timestamp':'%s','message':{'id':'msg_%d','model':'%s','content':'ok','usage':{%s}}}"
                .formatted(responses, time, responses, model, usage);
    }

    private void claude(int session, String... lines) throws IOException {
        append(".claude/projects/-work/" + id(session) + ".jsonl", lines);
    }

    private void append(String name, String... lines) throws IOException {
        Path file = terminal.home().resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(
                file,
                String.join("\n", lines).replace('\'', '"') + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    private void configure(String settings) throws IOException {
        Path place = Files.createDirectories(terminal.home().resolve(".config/precedent"));
        Files.writeString(place.resolve("config"), settings);
    }

    private static String id(int session) {
        return "%08d-0000-4000-8000-000000000000".formatted(session);
    }
}
