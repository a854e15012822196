package dev.precedent.cli.setup;

/** A file that setup writes in full. The marker distinguishes it from a user's file of the same name. */
record WholeFile(String content) implements FileEdit {
    static final String MARKER = "Written by precedent setup";
    static final String NOTICE = MARKER + ", which replaces any change to it.";

    static WholeFile markdown(String text) {
        return new WholeFile(text + "\n<!-- " + NOTICE + " -->\n");
    }

    @Override
    public String apply(String text) {
        return content;
    }

    @Override
    public String remove(String text) {
        return text.contains(MARKER) ? "" : text;
    }
}
