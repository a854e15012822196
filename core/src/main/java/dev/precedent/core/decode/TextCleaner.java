package dev.precedent.core.decode;

import dev.precedent.core.agent.adapter.EncodedData;
import dev.precedent.core.text.RecallMarker;
import dev.precedent.core.text.Unicode;
import java.util.regex.Pattern;

/** Cleans text for indexing. The archive keeps the original. */
public final class TextCleaner {
    private static final char ESCAPE = 0x1B;
    private static final Pattern TERMINAL_SEQUENCE = Pattern.compile(
            "\\e(?:\\[[0-?]{0,64}[ -/]{0,4}[@-~]|\\][^\\a\\e\\n]{0,2048}(?:\\a|\\e\\\\)|[()][0-9A-B]|[78=>])");

    private TextCleaner() {}

    /** An entry's text: without terminal codes, encoded files, recalled blocks and surrounding white space. */
    public static String entry(String text) {
        return RecallMarker.strip(keepingLines(text)).strip();
    }

    /** Drops terminal codes, and replaces encoded files and unpaired surrogates. */
    static String keepingLines(String text) {
        return Unicode.wellFormed(EncodedData.strip(withoutCodes(text)));
    }

    /** Drops carriage returns, and colour codes, which would become part of the next word. */
    static String withoutCodes(String text) {
        String result = text.indexOf(ESCAPE) < 0
                ? text
                : TERMINAL_SEQUENCE.matcher(text).replaceAll("");
        return result.indexOf('\r') < 0 ? result : result.replace("\r\n", "\n").replace('\r', ' ');
    }
}
