package dev.precedent.core.agent.connection;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The files in which an agent may keep one kind of setting.
 *
 * @param inUse those that it reads now, or would if they existed
 * @param all also those that it ignores now, but an earlier setup may have edited
 */
public record ConfigFiles(List<Path> inUse, List<Path> all) {
    /** Each of them is read. */
    public static ConfigFiles of(List<Path> files) {
        return new ConfigFiles(files, files);
    }

    public static ConfigFiles of(Path file) {
        return of(List.of(file));
    }

    /** The agent reads the first that exists. The last is the default. */
    public static ConfigFiles firstExisting(Path... candidates) {
        List<Path> all = List.of(candidates);
        return new ConfigFiles(
                List.of(all.stream().filter(Files::exists).findFirst().orElse(all.getLast())), all);
    }
}
