package dev.precedent.core.model;

/**
 * Describes a source from its file name. It stays the same when the file moves or is compressed.
 *
 * @param name unique among the agent's files
 * @param session the agent's id of the session that it belongs to
 * @param subagent the subagent's id, if it shares its parent's session id; or empty
 * @param side whether it only supplements a transcript, for example with long tool output or titles
 */
public record SourceName(String agent, String name, String session, String subagent, Format format, boolean side) {
    /** The name prefix of an {@linkplain #isImported imported} source. */
    public static final String IMPORTED = "snapshot:";

    /** The name prefix of an {@linkplain #isAbridged abridged} source. */
    public static final String ABRIDGED = "abridged:";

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

    public static SourceName transcript(String agent, String name, String session, Format format) {
        return new SourceName(agent, name, session, "", format, false);
    }

    public static SourceName sideFile(String agent, String name, String session, Format format) {
        return new SourceName(agent, name, session, "", format, true);
    }

    /** One session's part of a file in which an agent logs all prompts; with no session, that whole file. */
    public static SourceName promptLog(String agent, String session) {
        return transcript(agent, PROMPT_LOG + session, session, Format.SNAPSHOT);
    }

    /** A placeholder session id for a side file that belongs to whichever transcript refers to it. */
    public static String attachment(String id) {
        return ATTACHMENT + id;
    }

    /** The value by which a source's attachments list a session that it started as a subagent. */
    public static String child(String session) {
        return "child:" + session;
    }

    public boolean isPromptLog() {
        return format == Format.SNAPSHOT && name.startsWith(PROMPT_LOG);
    }

    /** Whether it is a shortened copy of a session, of which the agent may keep a fuller one elsewhere. */
    public boolean isAbridged() {
        return name.startsWith(ABRIDGED);
    }

    public boolean isAttachment() {
        return session.startsWith(ATTACHMENT);
    }

    public SourceName ofSubagent(String id) {
        return new SourceName(agent, name, session, id, format, side);
    }

    /** Equal for all generations of a source. */
    public String identity() {
        return agent + "/" + name;
    }

    /** Whether an unrelated file is unlikely to have this name. */
    public boolean isDistinctive() {
        return session.isEmpty() || session.chars().filter(Character::isDigit).count() >= 4;
    }

    /** Whether it is a session from one of Precedent's own snapshots. */
    public boolean isImported() {
        return format == Format.SNAPSHOT && name.startsWith(IMPORTED);
    }
}
