package dev.precedent.cli.flags;

import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives flags their values: {@code --limit 5}, {@code --limit=5}, {@code -C 2}, {@code -C2} and {@code -il}. */
public final class FlagParser {
    private final String command;
    private final Flags flags;
    private final Deque<String> rest;
    private int operands;

    private FlagParser(String command, Flags flags, List<String> arguments) {
        this.command = command;
        this.flags = flags;
        rest = new ArrayDeque<>(arguments);
    }

    public static void parse(String command, Flags flags, List<String> arguments) {
        new FlagParser(command, flags, arguments).run();
    }

    private void run() {
        for (boolean text = false; !rest.isEmpty(); ) {
            String argument = rest.remove();
            if (text || !looksLikeFlag(argument)) {
                operand(argument);
            } else if (argument.equals("--")) {
                text = true;
            } else if (argument.startsWith("--")) {
                longFlag(argument);
            } else {
                shortFlags(argument);
            }
        }
        if (flags.operands != null && operands < flags.fewestOperands) {
            throw misuse("%s needs a %s.".formatted(command, flags.operands.label));
        }
    }

    /** A negative number is text. */
    private static boolean looksLikeFlag(String argument) {
        return argument.length() > 1 && argument.charAt(0) == '-' && !Character.isDigit(argument.charAt(1));
    }

    private void operand(String argument) {
        if (flags.operands == null || ++operands > flags.mostOperands) {
            throw misuse("%s does not take '%s'.".formatted(command, argument));
        }
        flags.operands.set(argument);
    }

    private void longFlag(String argument) {
        int equals = argument.indexOf('=');
        String name = equals < 0 ? argument : argument.substring(0, equals);
        Flag<?> flag = require(name, argument);
        if (equals >= 0 && !flag.takesValue()) {
            throw misuse("%s takes no value.".formatted(name));
        }
        set(flag, name, equals < 0 ? null : argument.substring(equals + 1));
    }

    private void shortFlags(String argument) {
        for (int at = 1; at < argument.length(); at++) {
            String name = "-" + argument.charAt(at);
            Flag<?> flag = require(name, argument);
            if (flag.takesValue() && at + 1 < argument.length()) {
                set(flag, name, argument.substring(argument.charAt(at + 1) == '=' ? at + 2 : at + 1));
                return;
            }
            set(flag, name, null);
        }
    }

    private void set(Flag<?> flag, String name, @Nullable String attached) {
        String value = attached != null ? attached : flag.takesValue() ? nextValue(flag, name) : "";
        try {
            flag.set(value);
        } catch (NumberFormatException e) {
            throw misuse("%s takes a %s, and '%s' is none."
                    .formatted(name, flag.label.equals("N") ? "whole number" : "number", value));
        }
    }

    /** A flag is never taken for a value, since then the value was forgotten. */
    private String nextValue(Flag<?> flag, String name) {
        String next = rest.poll();
        if (next == null || next.equals("--") || flags.named(next) != null) {
            throw misuse("%s needs a value: %s %s.".formatted(name, name, flag.label));
        }
        return next;
    }

    private Flag<?> require(String name, String argument) {
        Flag<?> flag = flags.named(name);
        if (flag == null) {
            throw PrecedentException.usage(
                    "Unknown flag '%s'; the nearest is %s. Text that starts with - goes after --, with all flags before that."
                            .formatted(
                                    argument,
                                    Spelling.nearest(argument, flags.names(), 1).getFirst()));
        }
        return flag;
    }

    private PrecedentException misuse(String problem) {
        return PrecedentException.usage("%s See precedent %s --help.".formatted(problem, command));
    }
}
