package dev.precedent.core.model;

/** How a tool call ended. An unknown outcome is {@code null}. */
public enum Outcome implements Labelled {
    OK,
    ERROR;

    public static Outcome of(boolean succeeded) {
        return succeeded ? OK : ERROR;
    }
}
