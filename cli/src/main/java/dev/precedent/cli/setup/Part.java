package dev.precedent.cli.setup;

/** What setup can install. */
public enum Part {
    SERVER("MCP server"),
    SKILL("skill"),
    INSTRUCTIONS("instructions"),
    HOOKS("hooks"),
    SERVICE("service");

    private final String purpose;

    Part(String purpose) {
        this.purpose = purpose;
    }

    /** Its name in {@link FileUpdate#purpose}. */
    public String purpose() {
        return purpose;
    }
}
