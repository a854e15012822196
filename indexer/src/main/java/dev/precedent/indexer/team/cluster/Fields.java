package dev.precedent.indexer.team.cluster;

/** The names of the indexed fields. Those in {@code terms} can be searched, but are not returned. */
public final class Fields {
    public static final String TYPE = "type";
    public static final String OWNER = "owner";
    public static final String MACHINE = "machine";
    public static final String AGENT = "agent";
    public static final String REPOSITORY = "repository";
    public static final String SESSION = "session";
    public static final String LINEAGE = "lineage";
    public static final String UNTIL = "until";

    /** {@link #TITLE} as {@link #ofLocal} takes it. */
    public static final String TITLE_NAME = "title";

    static final String TERMS = "terms.";

    /** The terms of a title that a person or the agent gave. The session's first prompt has them. */
    public static final String TITLE = TERMS + TITLE_NAME;

    public static final String WHOLE_TITLE = TERMS + "whole_title";

    /** A session's id, and the keys of its sources in the team and in its owner's store. */
    public static final String NAMES = TERMS + "names";

    public static final String KIND = TERMS + "kind";
    public static final String FOLDER = TERMS + "folder";
    public static final String SOURCE = TERMS + "source";

    /** An entry's line and part as one number, which orders the entries of a source. */
    public static final String PLACE = TERMS + "place";

    /** An entry's time, or a session's end. */
    public static final String CLOCK = TERMS + "clock";

    public static final String TURN = TERMS + "turn";
    public static final String MESSAGE = TERMS + "message";

    private Fields() {}

    /** The field that holds the same terms as one of the store's index. */
    public static String ofLocal(String local) {
        return TERMS + local;
    }
}
