package dev.precedent.core.agent.adapter;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.StreamSupport;

/** Parses file names and lists folders. */
public final class FileNames {
    public static final int UUID_LENGTH = 36;

    private FileNames() {}

    /** The name of the file, or of the folder {@code levelsUp} above it; empty above the top. */
    public static String name(Path file, int levelsUp) {
        int index = file.getNameCount() - 1 - levelsUp;
        return index < 0 ? "" : file.getName(index).toString();
    }

    /** The file's name without {@code .zst}. */
    public static String uncompressed(Path file) {
        String name = name(file, 0);
        return name.endsWith(".zst") ? name.substring(0, name.length() - 4) : name;
    }

    /** A name up to its first dot. */
    public static String stem(String name) {
        int dot = name.indexOf('.');
        return dot <= 0 ? name : name.substring(0, dot);
    }

    /** The children of a folder that match a glob, sorted; none if it cannot be listed. */
    public static List<Path> matching(Path folder, String glob) {
        // Most of these folders do not exist, and a check is much cheaper than an exception.
        if (!folder.toFile().isDirectory()) {
            return List.of();
        }
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder, glob)) {
            return StreamSupport.stream(children.spliterator(), false).sorted().toList();
        } catch (IOException | DirectoryIteratorException e) {
            return List.of();
        }
    }

    /** The first UUID in a name, or an empty string. */
    public static String uuidIn(String name) {
        for (int start = 0; start + UUID_LENGTH <= name.length(); start++) {
            if (isUuidAt(name, start)) {
                return name.substring(start, start + UUID_LENGTH);
            }
        }
        return "";
    }

    private static boolean isUuidAt(String name, int start) {
        for (int i = 0; i < UUID_LENGTH; i++) {
            char c = name.charAt(start + i);
            boolean dash = i == 8 || i == 13 || i == 18 || i == 23;
            if (dash ? c != '-' : !HexFormat.isHexDigit(c)) {
                return false;
            }
        }
        return true;
    }
}
