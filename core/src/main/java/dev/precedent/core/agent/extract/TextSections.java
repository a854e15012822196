package dev.precedent.core.agent.extract;

import dev.precedent.core.agent.adapter.JsonFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Splits Markdown or plain text into sections, whatever its line ends. */
public final class TextSections {
    private TextSections() {}

    /** Each section starts with its heading, except for any text before the first. */
    public static List<List<String>> of(Path file, Predicate<String> isHeading) throws IOException {
        List<List<String>> sections = new ArrayList<>();
        JsonFiles.text(file).replaceFirst("^\uFEFF", "").lines().forEach(line -> {
            if (sections.isEmpty() || isHeading.test(line)) {
                sections.add(new ArrayList<>());
            }
            sections.getLast().add(line);
        });
        return sections;
    }
}
