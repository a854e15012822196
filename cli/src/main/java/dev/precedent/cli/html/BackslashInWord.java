package dev.precedent.cli.html;

import java.util.Set;
import org.commonmark.node.Text;
import org.commonmark.parser.beta.InlineContentParser;
import org.commonmark.parser.beta.InlineContentParserFactory;
import org.commonmark.parser.beta.ParsedInline;
import org.commonmark.parser.beta.Scanner;

/** Keeps a backslash that follows a letter, a digit or a colon, as in a Windows path, where Markdown sees an escape. */
final class BackslashInWord implements InlineContentParserFactory {
    @Override
    public Set<Character> getTriggerCharacters() {
        return Set.of('\\');
    }

    @Override
    public InlineContentParser create() {
        return state -> {
            Scanner scanner = state.scanner();
            int before = scanner.peekPreviousCodePoint();
            scanner.next();
            return Character.isLetterOrDigit(before) || before == ':'
                    ? ParsedInline.of(new Text("\\"), scanner.position())
                    : ParsedInline.none();
        };
    }
}
