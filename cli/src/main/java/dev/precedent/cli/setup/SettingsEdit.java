package dev.precedent.cli.setup;

/** An edit of JSON or TOML, whose paths may differ from those of an earlier setup. */
sealed interface SettingsEdit extends FileEdit permits HookEntries, JsonEntry, TomlEntry {
    @Override
    default boolean wroteAllOf(String text) {
        return FileEdit.withoutStrings(text).equals(FileEdit.withoutStrings(apply("")));
    }
}
