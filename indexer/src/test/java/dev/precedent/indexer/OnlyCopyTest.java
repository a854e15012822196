package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.codex;
import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.copilot;
import static dev.precedent.indexer.testing.Lines.gemini;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.line;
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

    @Test
    void aQueuedPromptOutlivesMachineTextThatHasItsWords() {
        assertThat(OneSession.of(
                                CLAUDE,
                                user("Rename it."),
                                queue("enqueue", "wait"),
                                queue("remove", ""),
                                user("<system-reminder>Do not wait for approval</system-reminder>"),
                                user("<task-notification><summary>No need to wait now</summary></task-notification>"))
                        .said())
                .containsExactly("user: Rename it.", "user: wait", "tool_result: No need to wait now");
    }

    @Test
    void queuedMachineTextIsReplacedByItsRecord() {
        String notice = "<task-notification><summary>Built.</summary></task-notification>";
        assertThat(OneSession.of(
                                CLAUDE,
                                user("Rename it."),
                                queue("enqueue", notice),
                                queue("enqueue", "Poll the build."),
                                user(notice),
                                claude("'type':'user','isMeta':true,'message':{'content':'Poll the build.'}"))
                        .said())
                .containsExactly("user: Rename it.", "tool_result: Built.");
    }

    @Test
    void aCodexEventIsNoCopyOfAnEarlierTurn() {
        String prompt = codex("event_msg", "'type':'user_message','message':'Again.'");
        String reply = codex("event_msg", "'type':'agent_message','message':'Done.'");
        assertThat(OneSession.of(
                                CODEX,
                                codexHeader(id(1), ""),
                                codexSays("user", "Again."),
                                codex("event_msg", "'type':'task_started','turn_id':'1'"),
                                prompt,
                                codexSays("assistant", "Done."),
                                reply,
                                codex("event_msg", "'type':'task_started','turn_id':'2'"),
                                prompt,
                                reply)
                        .said())
                .containsExactly("user: Again.", "assistant: Done.", "user: Again.", "assistant: Done.");
    }

    @Test
    void aCodexSearchOrToolEventIsKeptOnlyWithoutItsItem() {
        assertThat(OneSession.of(
                                CODEX,
                                codexSays("user", "Look."),
                                codex("event_msg", "'type':'web_search_end','query':'tide tables'"),
                                codex("response_item", "'type':'web_search_call','action':{'query':'tide tables'}"),
                                codex(
                                        "event_msg",
                                        "'type':'item_completed','item':{'type':'WebSearch','query':'ferry fares'}"),
                                codex("event_msg", "'type':'collab_agent_spawn_end','prompt':'Book the ferry.'"))
                        .said())
                .satisfiesExactly(
                        said -> assertThat(said).isEqualTo("user: Look."),
                        said -> assertThat(said).startsWith("tool_call").endsWith("tide tables"),
                        said -> assertThat(said).isEqualTo("tool_call: ferry fares"),
                        said -> assertThat(said).contains("Book the ferry."));
    }

    @Test
    void aGeminiListMayHoldAPromptTypedAgain() {
        String answer = "'content':?,'tokens':{'input':9,'output':1}";
        String ask = gemini("a", "user", "'content':'Go on.'");
        String reply = gemini("b", "gemini", answer, "First half.");
        String list = String.join(
                ",", ask, reply, gemini("c", "user", "'content':'Go on.'"), gemini("d", "gemini", answer, "The end."));
        assertThat(OneSession.of(GEMINI, ask, reply, line("{'$set':{'messages':[" + list + "]}}"))
                        .said())
                .containsExactly("user: Go on.", "assistant: First half.", "user: Go on.", "assistant: The end.");
    }

    @Test
    void aGeminiPatchAddsOnlyWhatIsNew() {
        assertThat(OneSession.of(
                                GEMINI,
                                gemini("a", "user", "'content':'Go on.'"),
                                gemini("b", "gemini", "'content':'First'"),
                                line(
                                        "{'$patch':{'updates':[{'id':'a','content':[{'text':'Go on.'}]},{'id':'b','content':[{'text':'First and last.'}]}]}}"))
                        .said())
                .containsExactly("user: Go on.", "assistant: First and last.");
    }

    @Test
    void aTerminalsLastLinesDoNotReplaceTheOutput() {
        String output = "Output too large. Showing some.\nlinker overflow\n...\nend";
        assertThat(OneSession.of(
                                GEMINI,
                                gemini(
                                        "a",
                                        "gemini",
                                        "'toolCalls':[{'id':'c','name':'run_shell_command','args':{'command':'make'},'status':'success',"
                                                + "'result':[{'functionResponse':{'id':'c','response':{'output':?}}}],'resultDisplay':[[{'text':'almost'}],[{'text':'end'}]]}]",
                                        output))
                        .said())
                .containsExactly("tool_call: make", "tool_result: " + output + "\nalmost\nend");
    }

    @Test
    void aStreamedReplyIsKeptOnlyWithoutItsMessage() {
        String message = "{'type':'message','message':{'role':?,'content':?}}";
        String stream = "{'type':'stream','text':?}";
        OneSession session = OneSession.of(
                ".botbandit/sessions/b1.jsonl",
                line(message, "user", "One."),
                line(stream, "Tw"),
                line(message, "assistant", "Two."),
                line("{'type':'turn_end','usage':{'inputTokens':5}}"),
                line("{'type':'loop_end','usage':{'inputTokens':5}}"),
                line(message, "user", "Three."),
                line(stream, "Fo"),
                line(stream, "ur"),
                line("{'type':'loop_end','usage':{'inputTokens':7}}"));
        assertThat(session.said()).containsExactly("user: One.", "assistant: Two.", "user: Three.", "assistant: Four");
        assertThat(session.usage().tokens().input()).isEqualTo(12);
    }
}
