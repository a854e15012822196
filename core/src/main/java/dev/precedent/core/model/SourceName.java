package dev.precedent.core.model;

/**
 * What a source is, as far as its file's name tells. It stays the same when the file moves or is compressed.
 *
 * @param name unique among the agent's files
 * @param session the agent's id of the session that it belongs to
 * @param subagent tells a subagent from the session whose id it carries; empty otherwise
 * @param side whether it only adds to a transcript, as spilled output and titles do
 */
public record SourceName(String agent, String name, String session, String subagent, Format layout, boolean side) {
    /** Starts the name of an {@linkplain #isImported imported} source. */
    public static final String IMPORTED = "snapshot:";

    private static final String PROMPT_LOG = "prompts:";
    private static final String ATTACHMENT = "attachment:";

    /** How a file's bytes become records. */
    public enum Format implements Labelled {
        /** One JSON record a line, appended. */
        LINES,
        /** Plain text, appended. */
        TEXT,
        /** Rewritten in place, or shared by sessions: archived as the records that changed. */
        SNAPSHOT
    }

    public static SourceName transcript(String agent, String name, String session, Format layout) {
        return new SourceName(agent, name, session, "", layout, false);
    }

    public static SourceName sideFile(String agent, String name, String session, Format layout) {
        return new SourceName(agent, name, session, "", layout, true);
    }

    /** One session's part of a file in which an agent logs all prompts; with no session, that whole file. */
    public static SourceName promptLog(String agent, String session) {
        return transcript(agent, PROMPT_LOG + session, session, Format.SNAPSHOT);
    }

    /** Stands for the session of a side file that only the transcript which names it can place. */
    public static String attachment(String id) {
        return ATTACHMENT + id;
    }

    public boolean isPromptLog() {
        return layout == Format.SNAPSHOT && name.startsWith(PROMPT_LOG);
    }

    public boolean isAttachment() {
        return session.startsWith(ATTACHMENT);
    }

    public SourceName ofSubagent(String id) {
        return new SourceName(agent, name, session, id, layout, side);
    }

    /** Equal for all generations of a source. */
    public String identity() {
        return agent + "/" + name;
    }

    /** Whether the name could hardly be that of an unrelated file, wherever it was found. */
    public boolean isDistinctive() {
        return session.isEmpty() || session.chars().filter(Character::isDigit).count() >= 4;
    }

    /** Whether it is a session from one of Precedent's own snapshots. */
    public boolean isImported() {
        return layout == Format.SNAPSHOT && name.startsWith(IMPORTED);
    }
}
