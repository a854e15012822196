package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.codex;
import static dev.precedent.indexer.testing.Lines.copilot;
import static dev.precedent.indexer.testing.Lines.gemini;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static dev.precedent.indexer.testing.OneSession.CLAUDE;
import static dev.precedent.indexer.testing.OneSession.CODEX;
import static dev.precedent.indexer.testing.OneSession.COPILOT;
import static dev.precedent.indexer.testing.OneSession.GEMINI;
import static dev.precedent.indexer.testing.OneSession.PI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.indexer.testing.OneSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A record's fields decide its role. Where only wording can, it decides no more than its own span. */
class WordingTest {
    private static String command(String name) {
        return "<command-message>" + name + "</command-message>\n<command-name>/" + name + "</command-name>";
    }

    private static String pi(String id, String parent, String text) {
        return line(
                "{'type':'message','id':?,'parentId':" + parent + ",'message':{'role':'user','content':?}}", id, text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"The user doesn't want to renew.", "The user responded: too dear"})
    void claudesToolOutputIsNoRefusalOrAnswer(String output) {
        assertThat(OneSession.of(CLAUDE, call("c", "Bash", "command", "cat notes"), result("c", output, false))
                        .said())
                .containsExactly("tool_call: cat notes", "tool_result: " + output);
    }

    @ParameterizedTest
    @CsvSource({"bash, tool_result: User selected: blue", "ask_user, user: blue"})
    void onlyCopilotsQuestionHasAnAnswer(String tool, String expected) {
        assertThat(OneSession.of(
                                COPILOT,
                                copilot("tool.execution_start", "'toolCallId':'c','toolName':?", tool),
                                copilot(
                                        "tool.execution_complete",
                                        "'toolCallId':'c','success':true,'result':{'content':'User selected: blue'}"))
                        .said())
                .endsWith(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Another language model started to solve it badly.", "# Selected text turns grey"})
    void codexsTypedTextMayBeginLikeItsOwn(String text) {
        assertThat(OneSession.of(
                                CODEX,
                                codex(
                                        "response_item",
                                        "'type':'message','role':'user','content':[{'text':?}],'internal_chat_message_metadata_passthrough':{'content_item_kinds':['user.text']}",
                                        text))
                        .said())
                .containsExactly("user: " + text);
    }

    @Test
    void claudesMachineTextIsCutFromTypedWords() {
        String notice = "<task-notification><summary>%s</summary></task-notification>\n";
        String continued = "This session is being continued from a previous conversation with Ada.";
        assertThat(OneSession.of(
                                CLAUDE,
                                user("Mend the gate<system-reminder>Plan first.</system-reminder>"),
                                user("Explain <system-reminder>this</system-reminder>"),
                                user(notice.formatted("Built.") + "Now ship it."),
                                user(notice.formatted("Shipped.")
                                        + "Read the output file to retrieve the result: /tmp/out"),
                                claude("'type':'user','origin':{'kind':'human'},'message':{'content':?}", continued),
                                claude(
                                        "'type':'user','message':{'content':[{'type':'text','text':'Base directory for this skill: /s'},{'type':'text','text':'Paint it.'}]}"))
                        .said())
                .containsExactly(
                        "user: Mend the gate",
                        "user: Explain <system-reminder>this</system-reminder>",
                        "tool_result: Built.",
                        "user: Now ship it.",
                        "tool_result: Shipped.",
                        "user: " + continued,
                        "user: Paint it.");
    }

    @Test
    void geminisMachineTextIsCutFromTypedWords() {
        assertThat(OneSession.of(
                                GEMINI,
                                gemini(
                                        "a",
                                        "user",
                                        "'content':?",
                                        "Here is the user's editor context as JSON.\n```json\n{}\n```\nMend the gate."),
                                gemini("b", "user", "'content':'System: Debian 13'"),
                                gemini("c", "user", "'content':'System: Potential loop detected.'"))
                        .said())
                .containsExactly("user: Mend the gate.", "user: System: Debian 13");
    }

    @Test
    void aCommandIsAPromptUnlessItIsLocal() {
        assertThat(OneSession.of(
                                CLAUDE,
                                user("<command-name>/model</command-name>\n<command-message>model</command-message>"),
                                user(command("tidy")),
                                assistant("Tidied."))
                        .said())
                .containsExactly("user: /tidy", "assistant: Tidied.");
    }

    @Test
    void aCommandRewindsAndIsRewound() {
        assertThat(OneSession.of(
                                CLAUDE,
                                with(user("Use floats."), "parentUuid", "p"),
                                with(user(command("tidy")), "parentUuid", "p"),
                                with(user("Use cents."), "parentUuid", "p"))
                        .said())
                .containsExactly("user undone: Use floats.", "user undone: /tidy", "user: Use cents.");
    }

    @Test
    void aNewRootInPiUndoesAll() {
        assertThat(OneSession.of(
                                PI,
                                pi("a", "null", "Use floats."),
                                pi("b", "'a'", "Round them."),
                                pi("c", "null", "Use cents."))
                        .said())
                .containsExactly("user undone: Use floats.", "user undone: Round them.", "user: Use cents.");
    }
}
