package dev.precedent.core.decode;

import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import java.util.regex.Pattern;

/** Recognises calls of Precedent itself. Their results quote history, and would otherwise outrank it. */
final class SelfCallDetector {
    private static final String NAME = "precedent";
    private static final Pattern COMMAND = Pattern.compile(
            "(?:^|[;&|(\\n]|\\bdo |\\bthen )[ \\t]*+(?:(?:\\w++=\\S*+|env|time|command|npx|-y|timeout \\S++) ++){0,8}"
                    + "[\"']?(?:[^\\s;&|]{0,200}[/\\\\])?precedent(?:\\.cmd|-history)?[\"']? [^\\n;&|]{0,400}?"
                    + "(?<=\\s)(?:search|read|grep|trail|sessions|records|digest|handoff|recap|recall|blame|wait|sql|export)\\b");

    private SelfCallDetector() {}

    static boolean isCallOfPrecedent(ToolUse tool, String text) {
        if (tool.is(ToolKind.SHELL)) {
            if (text.contains(NAME) && COMMAND.matcher(text).find()) {
                return true;
            }
        }
        return isServer(tool.name()) || tool.labels().stream().anyMatch(SelfCallDetector::isServer);
    }

    private static boolean isServer(String tool) {
        return tool.startsWith(NAME) || (tool.startsWith("mcp_") && tool.contains("_" + NAME + "_"));
    }
}
