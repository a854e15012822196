package dev.precedent.core.agent.cline;

import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.text.json.Json;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the block that an extension appends to each request, which alone names a task's folder and model. */
record EnvironmentDetails(String text) {
    static final String START = "<environment_details>";

    private static final Pattern FOLDER =
            Pattern.compile("(?m)^# Current (?:Working|Workspace) Directory \\((.+)\\) Files");
    private static final Pattern MODEL = Pattern.compile("<model>(.+?)</model>");

    /** Takes the last block, since a file that was read may hold one too. */
    static EnvironmentDetails of(Json content) {
        String request = PlainText.ofParts(content);
        int start = request.lastIndexOf(START);
        return new EnvironmentDetails(start < 0 ? "" : request.substring(start));
    }

    /** Empty if it is not named. */
    String folder() {
        return find(FOLDER);
    }

    /** Empty if it is not named. */
    String model() {
        return find(MODEL);
    }

    private String find(Pattern pattern) {
        Matcher matcher = pattern.matcher(text);
        return matcher.find() ? matcher.group(1) : "";
    }
}
