package dev.precedent.indexer.testing;

import dev.precedent.core.text.json.Json;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Transcript lines in the agents' shapes. Single quotes in a template stand for double ones. */
public final class Lines {
    private static final AtomicInteger SERIAL = new AtomicInteger();
    private static final Instant START = Instant.parse("2026-03-01T10:00:00Z");

    private Lines() {}

    /** One line; each {@code ?} takes the next text, as a JSON string. */
    public static String line(String template, String... texts) {
        Iterator<String> next = List.of(texts).iterator();
        return Pattern.compile("\\?")
                        .matcher(template.replace('\'', '"').replace("\n", ""))
                        .replaceAll(hole ->
                                Matcher.quoteReplacement(Json.of(next.next()).toString()))
                + "\n";
    }

    /** A Claude Code record with a new id and a later time than the last. Fields of the template win. */
    public static String claude(String fields, String... texts) {
        int serial = SERIAL.incrementAndGet();
        return line(
                "{'uuid':'u" + serial + "','timestamp':'" + START.plusSeconds(serial)
                        + "','cwd':'/work/shop','gitBranch':'main'," + fields + "}",
                texts);
    }

    public static String user(String text) {
        return claude("'type':'user','message':{'role':'user','content':?}", text);
    }

    public static String assistant(String text) {
        return claude(
                "'type':'assistant','message':{'model':'claude-opus','content':[{'type':'text','text':?}]}", text);
    }

    public static String call(String id, String tool, String argument, String value) {
        return claude(
                "'type':'assistant','message':{'content':[{'type':'tool_use','id':?,'name':?,'input':{?:?}}]}",
                id,
                tool,
                argument,
                value);
    }

    public static String result(String id, String text, boolean failed) {
        return claude(
                "'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':?,'content':?,'is_error':"
                        + failed + "}]}",
                id,
                text);
    }

    /** Adds a field to a line, or overrides it. */
    public static String with(String line, String field, String value) {
        return line.substring(0, line.length() - 2) + line(",?:?}", field, value);
    }

    public static String codex(String type, String payload, String... texts) {
        return line(
                "{'timestamp':'" + START.plusSeconds(SERIAL.incrementAndGet()) + "','type':'" + type + "','payload':{"
                        + payload + "}}",
                texts);
    }

    public static String codexHeader(String id, String more) {
        return codex("session_meta", "'id':?,'cwd':'/work/shop','source':'cli'" + more, id);
    }

    public static String codexSays(String role, String text) {
        return codex(
                "response_item", "'type':'message','role':?,'content':[{'type':'input_text','text':?}]", role, text);
    }

    public static String id(int number) {
        return "%08d-0000-4000-8000-000000000000".formatted(number);
    }

    public static String gemini(String id, String type, String fields, String... texts) {
        return line(
                "{'id':'" + id + "','timestamp':'" + START.plusSeconds(SERIAL.incrementAndGet()) + "','type':'" + type
                        + "'," + fields + "}",
                texts);
    }

    public static String copilot(String type, String data, String... texts) {
        int serial = SERIAL.incrementAndGet();
        return line(
                "{'id':'e" + serial + "','timestamp':'" + START.plusSeconds(serial) + "','type':'" + type + "','data':{"
                        + data + "}}",
                texts);
    }
}
