package dev.precedent.core.model;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares paths from transcripts as normalised text, since they come from any system and may not exist. */
public final class RecordedPaths {
    /** A drive as Git Bash, WSL and Cygwin spell it. */
    private static final Pattern MOUNTED_DRIVE = Pattern.compile("/(?:mnt|cygdrive)/([a-z])(?=/|$)|/([a-z]):?(?=/)");

    /** A WSL system's root as Windows spells it. */
    private static final Pattern WSL_ROOT = Pattern.compile("(?:unc)?/wsl(?:\\$|\\.localhost)/[^/]+(?=/)");

    private static final Pattern TEMPORARY =
            Pattern.compile("(?:/private)?/(?:tmp|var/tmp|var/folders)/|.*/appdata/local/temp/");

    private RecordedPaths() {}

    /** Uses forward slashes, drops a trailing one, and writes a Windows drive as {@code c:/}. */
    public static String normalize(String path) {
        String result = path.replace('\\', '/');
        if (result.startsWith("//?/")) {
            result = result.substring(4);
        }
        if (hasDrive(result)) {
            result = Character.toLowerCase(result.charAt(0)) + result.substring(1);
        }
        while (result.contains("//")) {
            result = result.replace("//", "/");
        }
        return result.length() > 1 && result.endsWith("/") ? result.substring(0, result.length() - 1) : result;
    }

    /** Like {@link #normalize}, but in lower case and with one spelling for Windows, Git Bash, Cygwin and WSL. */
    public static String comparable(String path) {
        String result = normalize(path).toLowerCase(Locale.ROOT);
        Matcher wsl = WSL_ROOT.matcher(result);
        result = wsl.lookingAt() ? result.substring(wsl.end()) : result;
        Matcher drive = MOUNTED_DRIVE.matcher(result);
        return drive.lookingAt()
                ? requireNonNullElse(drive.group(1), drive.group(2)) + ":" + result.substring(drive.end())
                : result;
    }

    public static boolean isTemporary(String path) {
        return TEMPORARY.matcher(comparable(path)).lookingAt();
    }

    public static boolean contains(String folder, String path) {
        // The second spelling is for /mnt, whose folders the first reads as drives.
        return isWithin(comparable(path), comparable(folder)) || isWithin(normalize(path), normalize(folder));
    }

    private static boolean isWithin(String inner, String outer) {
        return inner.equals(outer) || inner.startsWith(outer.endsWith("/") ? outer : outer + "/");
    }

    /** The path from the folder to a file in it; or else the file's own path. */
    public static String relative(@Nullable String folder, String file) {
        String prefix = folder == null ? "" : normalize(folder) + "/";
        String path = normalize(file);
        return prefix.length() > 1 && path.startsWith(prefix) ? path.substring(prefix.length()) : path;
    }

    public static String lastName(String path) {
        String normal = normalize(path);
        return normal.length() == 1 ? normal : normal.substring(normal.lastIndexOf('/') + 1);
    }

    public static String resolve(@Nullable String folder, String path) {
        if (folder == null || isAbsolute(path)) {
            return path;
        }
        return folder + "/" + (path.startsWith("./") ? path.substring(2) : path);
    }

    public static boolean isAbsolute(String path) {
        return path.startsWith("/") || path.startsWith("\\") || hasDrive(path);
    }

    private static boolean hasDrive(String path) {
        return path.length() > 1 && path.charAt(1) == ':' && Character.isLetter(path.charAt(0));
    }
}
