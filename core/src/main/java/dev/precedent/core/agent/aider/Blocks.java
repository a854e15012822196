package dev.precedent.core.agent.aider;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Splits a launch into prompts, replies and Aider's own notes. A reply is not escaped, so it may have the marks of the other two.
 * Aider's own lines end in two spaces. Where an editor has removed those, marks count outside code fences.
 */
final class Blocks {
    static final String PROMPT = "prompt";
    static final String REPLY = "reply";
    static final String NOTE = "note";

    private static final String OWN_END = "  ";

    record Block(String kind, String text) {}

    private Blocks() {}

    static List<Block> of(List<String> lines) {
        boolean marked = lines.stream()
                .filter(line -> line.startsWith("#### "))
                .limit(1)
                .allMatch(line -> line.endsWith(OWN_END));
        List<Block> blocks = new ArrayList<>();
        List<String> reply = new ArrayList<>();
        boolean fenced = false;
        for (int at = 0; at < lines.size(); ) {
            String line = lines.get(at);
            boolean prompt = isPrompt(line) && (marked ? line.endsWith(OWN_END) : !fenced);
            int end = prompt
                    ? promptEnd(lines, at)
                    : line.matches(">(?: .*)?") && (marked || !fenced)
                            ? noteEnd(
                                    lines,
                                    at,
                                    marked,
                                    blocks.isEmpty() || reply.stream().allMatch(String::isBlank))
                            : at;
            if (end == at) {
                fenced ^= line.startsWith("```");
                reply.add(lines.get(at++));
                continue;
            }
            // Nothing but notes comes before the first prompt.
            add(blocks.stream().allMatch(block -> block.kind().equals(NOTE)) ? NOTE : REPLY, reply.stream(), blocks);
            reply.clear();
            add(
                    prompt ? PROMPT : NOTE,
                    lines.subList(at, end).stream()
                            .map(part -> part.replaceFirst(prompt ? "^#### ?" : "^> ?", "")
                                    .stripTrailing()),
                    blocks);
            at = end;
        }
        add(REPLY, reply.stream(), blocks);
        return blocks;
    }

    private static boolean isPrompt(String line) {
        return line.startsWith("#### ") || line.equals("####");
    }

    private static int promptEnd(List<String> lines, int start) {
        int end = start;
        while (end < lines.size() && isPrompt(lines.get(end))) {
            end++;
        }
        return end;
    }

    /** A note of several lines has the two spaces on its last. Returns {@code start} for a quotation in a reply. */
    private static int noteEnd(List<String> lines, int start, boolean marked, boolean outsideReply) {
        if (!marked || lines.get(start).endsWith(OWN_END)) {
            return start + 1;
        }
        for (int end = start + 1;
                outsideReply && end < lines.size() && !lines.get(end).startsWith("> ") && !isPrompt(lines.get(end));
                end++) {
            if (lines.get(end).endsWith(OWN_END)) {
                return end + 1;
            }
        }
        return start;
    }

    private static void add(String kind, Stream<String> lines, List<Block> blocks) {
        String text = lines.collect(joining("\n")).strip();
        if (!text.isEmpty()) {
            blocks.add(new Block(kind, text));
        }
    }
}
