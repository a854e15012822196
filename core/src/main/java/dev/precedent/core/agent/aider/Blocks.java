package dev.precedent.core.agent.aider;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Splits a launch into prompts, replies and Aider's own notes. A reply is not escaped, so it may have the marks of the other two.
 * Aider's own text ends in two spaces. Where an editor has removed those, marks count outside code fences.
 */
final class Blocks {
    static final String PROMPT = "prompt";
    static final String REPLY = "reply";
    static final String NOTE = "note";
    private static final String OWN_END = "  ";

    /** The notes that follow a reply. They count even if the reply left a fence open. */
    private static final Pattern AFTER_REPLY = Pattern.compile("> (?:Tokens: \\d|Applied edit to )");

    record Block(String kind, String text) {}

    private final List<String> lines;
    /** Whether Aider's own lines still end in two spaces, judged by the first prompt. */
    private final boolean hasOwnEnds;

    private final List<Block> blocks = new ArrayList<>();
    private final List<String> reply = new ArrayList<>();
    private boolean fenced;
    private boolean prompted;

    private Blocks(List<String> lines) {
        this.lines = lines;
        hasOwnEnds = IntStream.range(0, lines.size())
                .filter(this::hasPromptMark)
                .limit(1)
                .allMatch(at -> lines.get(at).endsWith(OWN_END));
    }

    static List<Block> of(List<String> lines) {
        return new Blocks(lines).split();
    }

    private List<Block> split() {
        int at = 0;
        while (at < lines.size()) {
            boolean prompt = startsPrompt(at);
            int end = prompt ? promptEnd(at) : noteEnd(at);
            if (end == at) {
                fenced ^= lines.get(at).startsWith("```");
                reply.add(lines.get(at++));
            } else {
                endReply(prompted || AFTER_REPLY.matcher(lines.get(at)).lookingAt());
                prompted |= prompt;
                add(
                        prompt ? PROMPT : NOTE,
                        lines.subList(at, end).stream()
                                .filter(line -> !prompt || !line.isEmpty())
                                .map(line -> line.replaceFirst(prompt ? "^#### ?" : "^>(?: |$)", "")
                                        .stripTrailing()));
                at = end;
            }
        }
        endReply(prompted);
        return blocks;
    }

    private boolean hasPromptMark(int at) {
        return at < lines.size()
                && (lines.get(at).startsWith("#### ") || lines.get(at).equals("####"));
    }

    private boolean startsPrompt(int at) {
        return hasPromptMark(at) && (lines.get(at).endsWith(OWN_END) || !(hasOwnEnds || fenced));
    }

    private int lastOfPrompt(int start) {
        int last = start;
        while (hasPromptMark(last + 1)) {
            last++;
        }
        return last;
    }

    /** A Markdown formatter puts blank lines between a prompt's lines. A command may really be followed by a prompt. */
    private int promptEnd(int start) {
        int end = lastOfPrompt(start) + 1;
        while (!hasOwnEnds
                && !lines.get(start).startsWith("#### /")
                && hasPromptMark(end + 1)
                && lines.get(end).isEmpty()) {
            end = lastOfPrompt(end + 1) + 1;
        }
        return end;
    }

    /** Returns {@code start} for a line of a reply. */
    private int noteEnd(int start) {
        String line = lines.get(start);
        boolean quoted = line.startsWith("> ") || line.equals(">");
        boolean certain = AFTER_REPLY.matcher(line).lookingAt();
        if (line.startsWith("> Tokens: ")
                && start + 1 < lines.size()
                && lines.get(start + 1).startsWith("Cost: ")) {
            return start + 2;
        }
        if (certain || (quoted && (hasOwnEnds ? line.endsWith(OWN_END) : !fenced))) {
            return start + 1;
        }
        // A reply starts with a blank line, so what follows Aider's own text without one is a note of several lines.
        boolean ownText = reply.isEmpty()
                && !line.isBlank()
                && (quoted || (!blocks.isEmpty() && blocks.getLast().kind().equals(NOTE)));
        for (int last = start; hasOwnEnds && ownText && last < lines.size() && !startsPrompt(last); last++) {
            if (lines.get(last).endsWith(OWN_END)) {
                return last + 1;
            }
        }
        return start;
    }

    /** Text before the first prompt is a note, unless it is a reply of an earlier launch that was still running. */
    private void endReply(boolean isReply) {
        add(isReply ? REPLY : NOTE, reply.stream());
        reply.clear();
        fenced = false;
    }

    private void add(String kind, Stream<String> part) {
        String text = part.collect(joining("\n")).strip();
        if (!text.isEmpty()) {
            blocks.add(new Block(kind, text));
        }
    }
}
