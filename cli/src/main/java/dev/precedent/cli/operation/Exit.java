package dev.precedent.cli.operation;

/** The exit statuses. */
public final class Exit {
    public static final int OK = 0;

    /** Also for a check that ran and did not pass, such as {@code doctor}. */
    public static final int NOTHING_FOUND = 1;

    public static final int ERROR = 2;
    public static final int INCOMPLETE = 3;

    private Exit() {}
}
