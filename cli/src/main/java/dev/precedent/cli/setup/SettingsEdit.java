package dev.precedent.cli.setup;

/** An edit of JSON or TOML, whose paths may differ from those of an earlier setup. */
sealed interface SettingsEdit extends FileEdit permits HookEntries, JsonEntry, TomlEntry {
    @Override
    default boolean wroteAllOf(String text) {
        return withoutStrings(text).equals(withoutStrings(apply("")));
    }

    /** Removes quoted strings and the commas between them. */
    private static String withoutStrings(String text) {
        return text.replaceAll("\"(?:[^\"\\\\]++|\\\\.)*+\"(?:, ?(?=\"))?", "");
    }
}
