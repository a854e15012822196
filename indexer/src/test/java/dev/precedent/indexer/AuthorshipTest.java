package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.codex;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.copilot;
import static dev.precedent.indexer.testing.Lines.gemini;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.OneSession.CLAUDE;
import static dev.precedent.indexer.testing.OneSession.CODEX;
import static dev.precedent.indexer.testing.OneSession.COPILOT;
import static dev.precedent.indexer.testing.OneSession.GEMINI;
import static dev.precedent.indexer.testing.OneSession.PI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.indexer.testing.OneSession;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A person's words are the user's wherever they were recorded, and nothing else is. */
class AuthorshipTest {
    private static final String ASK = "Round the totals down.";

    static Stream<Arguments> promptsWithMachineText() {
        return Stream.of(
                Arguments.of(
                        CLAUDE,
                        user("<ide_opened_file>The user opened cart.py</ide_opened_file>\n" + ASK
                                + "\n<system-reminder>Be brief.</system-reminder>")),
                Arguments.of(CLAUDE, user("[Request interrupted by user]\n" + ASK)),
                Arguments.of(CLAUDE, user("<channel source=\"chat\" user=\"kim\">\n" + ASK + "\n</channel>")),
                Arguments.of(
                        CLAUDE,
                        claude("'type':'user','isMeta':true,'origin':{'kind':'channel'},'message':{'content':?}", ASK)),
                Arguments.of(
                        CLAUDE,
                        claude("'type':'user','origin':{'kind':'auto-continuation'},'message':{'content':'Carry on.'}")
                                + user(ASK)),
                Arguments.of(
                        CODEX,
                        codexSays(
                                "user",
                                "# Context from my IDE setup:\n\n## Open tabs:\n- cart.py\n\n## My request for Codex:\n"
                                        + ASK)),
                Arguments.of(CODEX, codexSays("user", "<hook_prompt id=\"1\">Lint first.</hook_prompt>\n" + ASK)),
                Arguments.of(
                        CODEX,
                        codex("event_msg", "'type':'thread_goal_updated','goal':{'objective':?}", ASK)
                                + codex(
                                        "event_msg",
                                        "'type':'thread_goal_updated','goal':{'objective':?,'status':'done'}",
                                        ASK)),
                Arguments.of(
                        GEMINI,
                        gemini(
                                "m1",
                                "user",
                                "'content':[{'text':?}]",
                                "<hook_context>Branch is main.</hook_context>\n\n" + ASK)),
                Arguments.of(
                        GEMINI,
                        gemini("m1", "user", "'content':[{'text':'System: Please continue.'},{'text':?}]", ASK)),
                Arguments.of(
                        COPILOT,
                        copilot("user.message", "'content':'Skill body.','source':'skill-money'")
                                + copilot(
                                        "user.message",
                                        "'content':?",
                                        "<current_datetime>noon</current_datetime>\n" + ASK)),
                Arguments.of(
                        PI,
                        line(
                                "{'type':'message','message':{'role':'user','content':?}}",
                                "<skill name=\"money\">Use cents.</skill>\n\n" + ASK)));
    }

    @ParameterizedTest
    @MethodSource("promptsWithMachineText")
    void onlyTheTypedSpanIsThePromptAndTheTitle(String file, String lines) {
        OneSession session = OneSession.of(file, lines);
        assertThat(session.said()).containsExactly("user: " + ASK);
        assertThat(session.title()).isEqualTo(ASK);
    }

    @Test
    void aPersonMayWriteAboutATag() {
        String prompt = "Why is <system-reminder>this</system-reminder> in my log?";
        assertThat(OneSession.of(CLAUDE, user(prompt)).said()).containsExactly("user: " + prompt);
    }

    @Test
    void claudesTeammatesAndShellEscapesAreNotPrompts() {
        assertThat(OneSession.of(
                                CLAUDE,
                                user("<teammate-message teammate_id=\"a\">Tests are green.</teammate-message>"),
                                user("<bash-input>make totals</bash-input>"),
                                user("<bash-stdout>12 rows</bash-stdout><bash-stderr></bash-stderr>\n" + ASK))
                        .said())
                .containsExactly(
                        "tool_result: Tests are green.",
                        "tool_call: make totals",
                        "tool_result: 12 rows",
                        "user: " + ASK);
    }

    @Test
    void geminisShellEscapeIsACall() {
        assertThat(OneSession.of(
                                GEMINI,
                                gemini(
                                        "m1",
                                        "user",
                                        "'content':?",
                                        "I ran the following shell command:\n```sh\nmake totals\n```\n\nThis produced the following result:\n```\n12 rows\n```"))
                        .said())
                .containsExactly("tool_call: make totals", "tool_result: 12 rows");
    }

    static Stream<Arguments> answersAndRefusals() {
        return Stream.of(
                Arguments.of(
                        CLAUDE,
                        call("c", "AskUserQuestion", "question", "x")
                                + claude(
                                        "'type':'user','toolUseResult':{'answers':{'Which way:':'Downward'}},'message':{'content':[{'type':'tool_result','tool_use_id':'c','content':'Wording of a later version'}]}"),
                        "Which way: Downward"),
                Arguments.of(
                        CLAUDE,
                        call("c", "Bash", "command", "x")
                                + result(
                                        "c",
                                        "The user doesn't want to proceed. To tell you how to proceed, the user said:\nKeep the table.",
                                        true),
                        "Keep the table."),
                Arguments.of(
                        CODEX,
                        codex(
                                        "response_item",
                                        "'type':'function_call','name':'request_user_input','call_id':'c','arguments':?",
                                        "{\"questions\":[{\"id\":\"q\",\"question\":\"Which way:\"}]}")
                                + codex(
                                        "response_item",
                                        "'type':'function_call_output','call_id':'c','output':?",
                                        "{\"answers\":{\"q\":{\"answers\":[\"Downward\"]}}}"),
                        "Which way: Downward"),
                Arguments.of(
                        GEMINI,
                        gemini(
                                "m1",
                                "gemini",
                                "'toolCalls':[{'id':'c','name':'ask_user','status':'success','args':{'questions':[{'question':'Which way:'}]},'result':[{'functionResponse':{'id':'c','response':{'output':?}}}]}]",
                                "{\"answers\":{\"0\":\"Downward\"}}"),
                        "Which way: Downward"),
                Arguments.of(
                        COPILOT,
                        copilot("permission.completed", "'toolCallId':'c','result':{'feedback':'Keep the table.'}")
                                + copilot(
                                        "tool.execution_complete",
                                        "'toolCallId':'c','success':false,'error':{'message':'The user rejected this call. User feedback: Keep the table.'}"),
                        "Keep the table."),
                Arguments.of(
                        COPILOT,
                        copilot("permission.completed", "'toolCallId':'c','result':{'feedback':'Keep the table.'}"),
                        "Keep the table."));
    }

    @ParameterizedTest
    @MethodSource("answersAndRefusals")
    void anAnswerOrAReasonIsThePersonsOnce(String file, String lines, String words) {
        assertThat(OneSession.of(file, lines.split("(?<=\n)")).said())
                .filteredOn(entry -> entry.startsWith("user"))
                .containsExactly("user: " + words);
    }

    @Test
    void ordinaryRecordsAreNotAFormatChangeAndImagesAreNotText() {
        String image = "iVBORw0KGgo" + "Ab3d".repeat(600);
        OneSession codex = OneSession.of(
                CODEX,
                codex("event_msg", "'type':'undo_completed'"),
                codex("security_risk_score", "'score':1"),
                codex(
                        "response_item",
                        "'type':'image_generation_call','id':'i','revised_prompt':'A red cart','result':?",
                        image));
        assertThat(codex.said()).containsExactly("tool_call: A red cart");
        assertThat(codex.unparsed()).isZero();
        assertThat(OneSession.of(
                                CLAUDE,
                                claude("'type':'worktree-state'"),
                                claude("'type':'system','subtype':'memory_saved'"),
                                result("c", "Saw data:image/png;base64," + image + " there", false))
                        .said())
                .containsExactly("tool_result: Saw data:image/png;base64,(encoded data) there");
    }
}
