package dev.precedent.cli;

import com.github.luben.zstd.util.ZstdVersion;
import dev.precedent.core.model.Platform;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Keeps the native halves of zstd and SQLite unpacked. Left to themselves they go to the temporary folder at every
 * start, which takes time, and fails in a sandbox that lets nothing be written.
 */
final class NativeLibraries {
    private static final String ZSTD = fileName("zstd");
    private static final String SQLITE = fileName("sqlite");

    private NativeLibraries() {}

    static void unpack(Path folder) throws IOException {
        String zstd = switch (Platform.current()) {
            case LINUX -> "/linux/%s/libzstd-jni-%s.so";
            case MACOS -> "/darwin/%s/libzstd-jni-%s.dylib";
            case WINDOWS -> "/win/%s/libzstd-jni-%s.dll";
        };
        unpack(zstd.formatted(System.getProperty("os.arch"), ZstdVersion.VERSION), folder.resolve(ZSTD));
        unpack(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + LibraryLoaderUtil.getNativeLibName(),
                folder.resolve(SQLITE));
    }

    private static void unpack(String resource, Path file) throws IOException {
        try (InputStream library = NativeLibraries.class.getResourceAsStream(resource)) {
            if (library != null) {
                Files.copy(library, file);
                // A library that does not load here is no use, and the failure ends the run that would keep it.
                System.load(file.toAbsolutePath().toString());
            }
        }
    }

    static void useFrom(String folder) {
        if (new File(folder, ZSTD).isFile()) {
            System.setProperty("ZstdNativePath", new File(folder, ZSTD).getPath());
        }
        if (new File(folder, SQLITE).isFile()) {
            System.setProperty("org.sqlite.lib.path", folder);
            System.setProperty("org.sqlite.lib.name", SQLITE);
        }
    }

    /** Windows would add the extension to a name that lacks it. */
    private static String fileName(String library) {
        return Platform.isWindows() ? library + ".dll" : library;
    }
}
