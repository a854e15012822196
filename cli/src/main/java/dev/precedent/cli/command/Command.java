package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flags;
import dev.precedent.core.model.Labelled;
import java.util.EnumSet;
import java.util.Optional;

/** The commands, in the order of the help. Only the one that runs is made. */
enum Command implements Labelled {
    SEARCH,
    READ,
    TRAIL,
    GREP,
    SESSIONS,
    RECORDS,
    WAIT,
    DIGEST,
    USAGE,
    EXPORT,
    AUDIT,
    SQL,
    STATUS,
    SYNC,
    WATCH,
    DOCTOR,
    REBUILD,
    BACKUP,
    RESTORE,
    FORGET,
    SETUP,
    MCP,
    COMPLETION;

    /** A command with all of its flags declared. */
    record Ready(Action action, CommonOptions common) {
        Flags flags() {
            return action.flags;
        }
    }

    static Optional<Command> named(String name) {
        for (Command command : values()) {
            if (command.label().equals(name)) {
                return Optional.of(command);
            }
        }
        return Optional.empty();
    }

    /** Whether it only answers a question, with no input and in a bounded time. */
    boolean isQuery() {
        return EnumSet.of(SEARCH, READ, TRAIL, GREP, SESSIONS, DIGEST, USAGE, STATUS)
                .contains(this);
    }

    Ready ready() {
        Action action = switch (this) {
            case SEARCH -> new SearchCommand();
            case READ -> new ReadCommand();
            case TRAIL -> new TrailCommand();
            case GREP -> new GrepCommand();
            case SESSIONS -> new SessionsCommand();
            case RECORDS -> new RecordsCommand();
            case WAIT -> new WaitCommand();
            case DIGEST -> new DigestCommand();
            case USAGE -> new UsageCommand();
            case EXPORT -> new ExportCommand();
            case AUDIT -> new AuditCommand();
            case SQL -> new SqlCommand();
            case STATUS -> new StatusCommand();
            case SYNC -> new SyncCommand();
            case WATCH -> new WatchCommand();
            case DOCTOR -> new DoctorCommand();
            case REBUILD -> new RebuildCommand();
            case BACKUP -> new BackupCommand();
            case RESTORE -> new RestoreCommand();
            case SETUP -> new SetupCommand();
            case MCP -> new McpCommand();
            case COMPLETION -> new CompletionCommand();
            case FORGET -> new ForgetCommand();
        };
        return new Ready(action, new CommonOptions(action.flags));
    }
}
