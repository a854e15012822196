package dev.precedent.cli.setup;

/** A file that is Precedent's alone. Its mark tells it from one of the user's that has the same name. */
record WholeFile(String content) implements FileEdit {
    static final String MARK = "Written by precedent setup";

    @Override
    public String applied(String text) {
        return content;
    }

    @Override
    public String removed(String text) {
        return text.contains(MARK) ? "" : text;
    }
}
