package dev.precedent.indexer.team.cluster;

import java.util.Set;

/** The cluster did not do what was asked. The message is a clause that names the cause, and holds no credentials. */
public final class ClusterException extends RuntimeException {
    /** For a failure with no HTTP response. */
    static final int NO_STATUS = 0;

    /** For a failure that repeating the request would not cure, whatever the response was. */
    private static final int PERMANENT = -1;

    private static final Set<Integer> TEMPORARY = Set.of(408, 429, 502, 503, 504);

    private final int status;

    ClusterException(String cause, int status) {
        super(cause);
        this.status = status;
    }

    public ClusterException(String cause) {
        this(cause, PERMANENT);
    }

    int status() {
        return status;
    }

    /** Whether a request or a document with this HTTP status may succeed later. */
    public static boolean isTemporary(int status) {
        return TEMPORARY.contains(status);
    }
}
