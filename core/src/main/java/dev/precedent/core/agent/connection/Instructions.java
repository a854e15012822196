package dev.precedent.core.agent.connection;

import java.nio.file.Path;
import java.util.List;

/** Where an agent loads instructions for all projects from. */
public sealed interface Instructions {
    /** Markdown that the user may write in too. */
    record Shared(ConfigFiles files) implements Instructions {}

    /**
     * The same, where a setting may give the file another name, or several.
     *
     * @param setting the path of names to it in the JSON file {@code settings}
     */
    record NamedBySetting(Path defaultFile, Path settings, List<String> setting) implements Instructions {}

    /** Files for Precedent alone, which the agent loads only if they start with this front matter. */
    record Separate(List<Path> files, String frontMatter) implements Instructions {}
}
