package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flags;
import dev.precedent.cli.flags.Help;

/** A command. Its fields declare its flags, which have their values by the time it runs. */
abstract class Action {
    final Flags flags = new Flags();

    abstract Help help();

    /** Does the work and returns the exit status. */
    abstract int run(Context context);
}
