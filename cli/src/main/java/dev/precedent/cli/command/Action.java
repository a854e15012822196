package dev.precedent.cli.command;

import picocli.CommandLine.Mixin;

/** A command. Picocli fills in its fields before it runs. */
abstract class Action {
    @Mixin
    private CommonOptions common = new CommonOptions();

    CommonOptions common() {
        return common;
    }

    /** Does the work and returns the exit status. */
    abstract int run(Context context);
}
