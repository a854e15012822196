package dev.precedent.core.agent.openclaw;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.json.Json;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Separates a person's words from what OpenClaw adds about the channel, and from its own requests. */
final class ChannelText {
    private static final Pattern PREFIX = Pattern.compile(
            "(?s)\\s*+(?:[A-Z][^\\n]{0,120}(?:\\(untrusted[^\\n]*\\):|⟦openclaw:ctx⟧)\\s*```json\\n.*?\\n```"
                    + "|[^\\n]{0,120}⟦openclaw:ctx⟧\\n.*?(?:\\n\\n|\\z)"
                    + "|\\[Bootstrap pending].*?(?:\\n\\n|\\z)|System(?: \\(untrusted\\))?: \\[[^\\n]*"
                    + "|\\[(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \\d{4}-[^\\]\\n]*]|\\[[A-Z][^\\]\\n]* \\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d[^\\]\\n]*]|\\[Queued messages while agent was busy])");
    private static final Pattern MESSAGE_ID = Pattern.compile("(?m)^\\[message_id: [^\\]\\n]*]$");
    private static final String SUBAGENT = "[Subagent Context] You are running as a subagent";
    private static final List<String> REQUESTS = List.of(
            "[Subagent Context]",
            "A new session was started via /new",
            "Read HEARTBEAT.md",
            "[cron:",
            "Pre-compaction memory flush",
            "GatewayRestart:",
            "[System Message]",
            "[Queued announce messages",
            "[OpenClaw heartbeat",
            "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT",
            "OpenClaw runtime context",
            "A background task \"",
            "A subagent task \"");

    private ChannelText() {}

    static String typedIn(Json message, EventCollector events) {
        String prompt = PlainText.ofParts(message.get("content"));
        String rest = MESSAGE_ID.matcher(prompt).replaceAll("");
        for (Matcher prefix = PREFIX.matcher(rest); prefix.lookingAt(); prefix = PREFIX.matcher(rest)) {
            events.injected(prefix.group());
            rest = rest.substring(prefix.end());
        }
        if (rest.stripLeading().startsWith(SUBAGENT)) {
            events.kind(SessionKind.SUBAGENT);
            return Markup.after(rest, "[Subagent Task]").replaceFirst("^:", "");
        }
        if (MachineText.opensWith(rest, REQUESTS)
                || message.get("provenance", "kind").is("internal_system")) {
            events.injected(rest);
            return "";
        }
        return rest;
    }
}
