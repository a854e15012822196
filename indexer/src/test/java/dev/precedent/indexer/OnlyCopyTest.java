package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.codex;
import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.copilot;
import static dev.precedent.indexer.testing.Lines.gemini;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static dev.precedent.indexer.testing.OneSession.CLAUDE;
import static dev.precedent.indexer.testing.OneSession.CODEX;
import static dev.precedent.indexer.testing.OneSession.COPILOT;
import static dev.precedent.indexer.testing.OneSession.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.indexer.testing.OneSession;
import org.junit.jupiter.api.Test;

/** A record is dropped as a copy only once its original has been seen. */
class OnlyCopyTest {
    private static final String LATE = "Also keep the old column.";

    private static String queue(String operation, String text) {
        return claude("'type':'queue-operation','operation':?,'content':?", operation, text);
    }

    @Test
    void aQueuedPromptWithNoOtherRecordIsKept() {
        assertThat(OneSession.of(
                                CLAUDE,
                                user("Rename it."),
                                queue("enqueue", LATE),
                                queue("remove", ""),
                                assistant("Done."),
                                user(LATE))
                        .said())
                .containsExactly("user: Rename it.", "user: " + LATE, "assistant: Done.", "user: " + LATE);
    }

    @Test
    void aQueuedPromptIsReplacedByItsRecord() {
        assertThat(OneSession.of(
                                CLAUDE,
                                user("Rename it."),
                                queue("enqueue", LATE),
                                assistant("Renaming."),
                                queue("dequeue", ""),
                                user(LATE))
                        .said())
                .containsExactly("user: Rename it.", "assistant: Renaming.", "user: " + LATE);
    }

    @Test
    void aForksCopiedHistoryMaySeparateAQueuedPromptFromItsRecord() {
        String first = user("Rename it.");
        String reply = assistant("Done.");
        OneSession fork = OneSession.of(CLAUDE, queue("enqueue", LATE), queue("dequeue", ""), first, reply, user(LATE));
        assertThat(fork.said()).containsExactly("user: Rename it.", "assistant: Done.", "user: " + LATE);
        assertThat(fork.title()).isEqualTo("Rename it.");
    }

    @Test
    void aPromptTakenBackFromTheQueueIsUndone() {
        assertThat(OneSession.of(CLAUDE, user("Rename it."), queue("enqueue", LATE), queue("popAll", LATE))
                        .said())
                .containsExactly("user: Rename it.", "user undone: " + LATE);
    }

    @Test
    void aCodexEventIsKeptOnlyWithoutItsItem() {
        String event = "'type':?,'message':?";
        assertThat(OneSession.of(
                                CODEX,
                                codexHeader(id(1), ""),
                                codexSays("user", "One."),
                                codex("event_msg", event, "user_message", "One."),
                                codex("event_msg", event, "agent_message", "Two."),
                                codexSays("assistant", "Two."),
                                codex("event_msg", event, "user_message", "Three."),
                                codex("event_msg", event, "agent_message", "Four."))
                        .said())
                .containsExactly("user: One.", "assistant: Two.", "user: Three.", "assistant: Four.");
    }

    @Test
    void aCallThatOnlyItsStartRecordsIsKept() {
        assertThat(OneSession.of(
                                COPILOT,
                                copilot(
                                        "assistant.message",
                                        "'toolRequests':[{'toolCallId':'a','name':'bash','arguments':{'command':'make one'}}]"),
                                copilot(
                                        "tool.execution_start",
                                        "'toolCallId':'a','toolName':'bash','arguments':{'command':'make one'}"),
                                copilot(
                                        "tool.execution_start",
                                        "'toolCallId':'b','toolName':'bash','arguments':{'command':'make two'}"))
                        .said())
                .containsExactly("tool_call: make one", "tool_call: make two");
    }

    @Test
    void geminisReplayIsDroppedAndAPromptTypedAgainIsNot() {
        String answer = "'content':?,'model':'m','tokens':{'input':9,'output':1}";
        assertThat(OneSession.of(
                                GEMINI,
                                gemini("a", "user", "'content':'Go on.'"),
                                gemini("b", "gemini", answer, "First half."),
                                gemini("c", "user", "'content':[{'text':'Go on.'}]"),
                                gemini("d", "gemini", "'content':[{'text':'First half.'}]"),
                                gemini("e", "gemini", answer, "Second half."),
                                gemini("f", "user", "'content':'Go on.'"),
                                gemini("g", "gemini", answer, "The end."))
                        .said())
                .containsExactly(
                        "user: Go on.",
                        "assistant: First half.",
                        "assistant: Second half.",
                        "user: Go on.",
                        "assistant: The end.");
    }

    @Test
    void aRewindToTheFirstPromptUndoesAll() {
        String root = "'type':'user','parentUuid':null,'uuid':?,'message':{'content':?}";
        assertThat(OneSession.of(
                                CLAUDE,
                                claude(root, "p1", "Use floats."),
                                with(assistant("Floats it is."), "parentUuid", "p1"),
                                claude(root, "p2", "Use cents."))
                        .said())
                .containsExactly("user undone: Use floats.", "assistant undone: Floats it is.", "user: Use cents.");
    }
}
