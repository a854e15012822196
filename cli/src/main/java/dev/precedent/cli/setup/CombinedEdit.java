package dev.precedent.cli.setup;

import java.util.List;

/** Several edits of one file, such as the server's entry and the hooks in Gemini CLI's settings. */
record CombinedEdit(List<FileEdit> parts) implements FileEdit {
    @Override
    public String apply(String text) {
        String result = text;
        for (FileEdit part : parts) {
            result = part.apply(result);
        }
        return result;
    }

    @Override
    public String remove(String text) {
        String result = text;
        for (FileEdit part : parts) {
            result = part.remove(result);
        }
        return result;
    }

    @Override
    public boolean wroteAllOf(String text) {
        return parts.stream().allMatch(part -> {
            String rest = without(part).remove(text);
            return rest.isEmpty() || part.wroteAllOf(rest);
        });
    }

    private CombinedEdit without(FileEdit part) {
        return new CombinedEdit(
                parts.stream().filter(other -> !other.equals(part)).toList());
    }
}
