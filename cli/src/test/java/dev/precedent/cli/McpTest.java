package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.precedent.cli.command.Operations;
import dev.precedent.cli.mcp.McpServer;
import dev.precedent.cli.mcp.Toolbox;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.render.Printer;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class McpTest {
    private static final String META =
            "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28','io.modelcontextprotocol/clientCapabilities':{}}";
    private static final String HELLO =
            "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-06-18','capabilities':{}}}";

    private Terminal terminal;

    @BeforeEach
    void useTheDemo(@TempDir Path store) {
        terminal = new Terminal(Terminal.DEMO, store);
    }

    @Test
    void theOlderEraOpensWithAHandshake() {
        List<Json> responses = exchange(
                HELLO,
                "{'jsonrpc':'2.0','method':'notifications/initialized'}",
                request("ping", ""),
                request("tools/list", ""));
        assertThat(responses).hasSize(3);
        assertThat(responses.getFirst().get("result").text("protocolVersion")).isEqualTo("2025-06-18");
        assertThat(responses.get(1).get("result")).hasToString("{}");
        Json tools = responses.getLast().get("result").get("tools");
        assertThat(tools.items())
                .extracting(tool -> tool.text("name"))
                .containsExactly("search", "read", "trail", "blame", "grep", "sessions", "digest");
        assertThat(tools.items())
                .allMatch(tool -> tool.get("annotations").get("readOnlyHint").isTrue());
        assertThat(responses.getLast().toString()).hasSizeLessThan(6000);
    }

    @Test
    void theStatelessEraNamesItsVersionInEveryRequest() {
        List<Json> responses = exchange(
                request("server/discover", META),
                request("tools/list", META),
                request("tools/list", ""),
                request("tools/list", META.replace("2026", "2030")),
                request("ping", META),
                request("tools/list", META.replace("2026-07-28", "2025-11-25")));
        assertThat(responses.getFirst().get("result").get("supportedVersions").toString())
                .contains("2026-07-28");
        assertThat(responses.get(1).get("result").fields()).containsKeys("tools", "resultType", "ttlMs", "cacheScope");
        assertThat(responses)
                .extracting(response -> response.get("error").number("code"))
                .containsExactly(0L, 0L, -32602L, -32022L, -32601L, 0L);
        assertThat(responses.get(3).get("error").get("data").text("requested")).isEqualTo("2030-07-28");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            search   | 'query':'backoff','agent':['claude'],'limit':'2','ok':false | search backoff --agent claude --limit 2
            search   | 'query':'--json','project':null                             | search -- --json
            search   | 'query':'backoff','since':'','wait_for_previous':false      | search backoff
            read     | 'ref':'62560fa3fd:18','context':1                           | read 62560fa3fd:18 -C 1
            grep     | 'pattern':'GATEWAY','ignore_case':true,'count':true         | grep -il GATEWAY
            sessions | 'sort':'importance'                                         | sessions --sort importance
            trail    | 'query':'backoff','max_chars':900                           | trail backoff --max-chars 900 --redact strict
            digest   | 'session':'Simplify'                                        | digest Simplify
            """)
    void aToolAnswersAsItsCommandDoes(String tool, String arguments, String command) {
        terminal.run("sync");
        String printed = terminal.run(command.split(" ", -1)).out().replaceAll(" --home \\S+ --store \\S+", "");
        Json result = call(tool, arguments);
        assertThat(result.get("isError").isFalse()).isTrue();
        assertThat(textOf(result)).startsWith("[Quoted history").endsWith(printed);
        assertThat(printed).contains("coverage: complete");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            read   | 'context':1                 | read needs the argument ref
            search | 'redact':'none'             | has no argument 'redact'. Use: query, project
            search | 'limit':'many'              | limit must be a whole number
            search | 'max_chars':-1              | max_chars cannot be negative
            search | 'project':'shpo'            | The nearest are
            grep   | 'pattern':'('               | Not a valid pattern
            """)
    void aBadArgumentIsAToolErrorThatSaysHowToMendIt(String tool, String arguments, String message) {
        Json result = call(tool, arguments);
        assertThat(result.get("isError").isTrue()).isTrue();
        assertThat(textOf(result)).contains(message);
    }

    @Test
    void malformedMessagesAreRefusedAndTheServerGoesOn() {
        List<Json> responses = exchange(
                "{not json",
                "x".repeat(2 << 20),
                "[]",
                "{'id':1,'method':'ping'}",
                "{'jsonrpc':'2.0','id':null,'method':'ping'}",
                "{'jsonrpc':'2.0','id':9,'result':{}}",
                "",
                request("resources/list", META),
                "[" + HELLO + "]",
                request("tools/call", "'name':'forget'"));
        assertThat(responses)
                .extracting(response -> response.get("error").number("code"))
                .containsExactly(-32700L, -32700L, -32600L, -32600L, -32600L, -32601L, 0L, -32602L);
        assertThat(responses.get(6).items()).hasSize(1);
        assertThat(responses.getFirst().fields()).doesNotContainKey("id");
    }

    @Test
    void aCancelledCallStopsAndGetsNoAnswer() throws IOException {
        CountDownLatch running = new CountDownLatch(1);
        Toolbox.Runner untilCancelled = (call, cancelled) -> {
            running.countDown();
            while (!cancelled.passed()) {
                Thread.onSpinWait();
            }
            return JsonNodeFactory.instance.objectNode().put("text", "late");
        };
        InputStream later =
                new FilterInputStream(lines(
                        "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':'one'}}", HELLO)) {
                    @Override
                    public int read(byte[] bytes, int offset, int length) throws IOException {
                        assertThatCode(running::await).doesNotThrowAnyException();
                        return super.read(bytes, offset, length);
                    }
                };
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new McpServer(new Toolbox(Operations.ALL, false, untilCancelled), "1", new Printer(out, out))
                .serve(new SequenceInputStream(lines(request("tools/call", META + ",'name':'search'")), later));
        assertThat(out.toString(UTF_8).lines()).singleElement().asString().contains("protocolVersion");
    }

    private Json call(String tool, String arguments) {
        return exchange(request("tools/call", META + ",'name':'" + tool + "','arguments':{" + arguments + "}"))
                .getFirst()
                .get("result");
    }

    private static String textOf(Json result) {
        return result.get("content").items().getFirst().text("text");
    }

    private static String request(String method, String parameters) {
        return "{'jsonrpc':'2.0','id':'one','method':'" + method + "','params':{" + parameters + "}}";
    }

    private static InputStream lines(String... messages) {
        return new ByteArrayInputStream((String.join("\n", messages).replace('\'', '"') + "\n").getBytes(UTF_8));
    }

    private List<Json> exchange(String... messages) {
        Terminal.Result result = terminal.run(
                Map.of(),
                new Invocation.Terminals(false, false, false),
                String.join("\n", messages).replace('\'', '"'),
                "mcp");
        assertThat(result.status()).isZero();
        return result.out()
                .lines()
                .map(line -> JsonReader.parse(line).orElseThrow())
                .toList();
    }
}
