package dev.precedent.core.model;

/** The operating system. Any other Unix counts as Linux. */
public enum Platform {
    LINUX,
    MACOS,
    WINDOWS;

    private static final Platform CURRENT = named(System.getProperty("os.name", ""));

    public static Platform current() {
        return CURRENT;
    }

    public static boolean isWindows() {
        return CURRENT == WINDOWS;
    }

    private static Platform named(String name) {
        return name.startsWith("Mac") ? MACOS : name.startsWith("Windows") ? WINDOWS : LINUX;
    }
}
