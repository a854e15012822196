package dev.precedent.cli.mcp;

import dev.precedent.core.model.Deadline;
import java.util.List;

/** Runs a query as the command line would. Several threads call it at once. */
public interface CommandRunner {
    /** What a command printed: its answer, or else what was wrong with the question. */
    record Result(boolean failed, String text) {}

    Result run(List<String> arguments, Deadline cancelled);
}
