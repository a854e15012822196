package dev.precedent.cli.flags;

/**
 * What a command says of itself.
 *
 * @param description of which the first line stands in the list of commands
 * @param footer what follows the flags, with an example at least
 */
public record Help(String description, String footer) {
    private static final int COLUMN = 28;

    public String summary() {
        return description.lines().findFirst().orElse("");
    }

    public String text(String command, Flags flags) {
        StringBuilder text = new StringBuilder("Usage: precedent " + command + " [FLAGS]");
        Flag<?> operands = flags.operands;
        if (operands != null) {
            String label = operands.label + (flags.mostOperands > 1 ? "..." : "");
            text.append(' ').append(flags.fewestOperands == 0 ? "[" + label + "]" : label);
        }
        text.append('\n').append(description.strip()).append("\n\n");
        if (operands != null) {
            text.append(row(operands.label, operands.description));
        }
        for (Flag<?> flag : flags.all) {
            if (!flag.description.isEmpty()) {
                text.append(row(String.join(", ", flag.names) + " " + flag.label, flag.description));
            }
        }
        return text + "\n" + footer.strip() + "\n";
    }

    private static String row(String usage, String description) {
        String left = "  " + usage.strip();
        return left + (left.length() < COLUMN - 1 ? " ".repeat(COLUMN - left.length()) : "\n" + " ".repeat(COLUMN))
                + description + "\n";
    }
}
