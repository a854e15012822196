package dev.precedent.cli.render;

import java.util.Locale;

/** Formats counts and byte sizes with their units. */
public final class Amounts {
    private Amounts() {}

    public static String count(long count, String noun) {
        String plural = noun.endsWith("y")
                ? noun.substring(0, noun.length() - 1) + "ies"
                : noun.endsWith("ch") ? noun + "es" : noun + "s";
        return count + " " + (count == 1 ? noun : plural);
    }

    static String dollars(double amount) {
        return String.format(Locale.ROOT, "$%,.2f", amount);
    }

    static String bytes(long bytes) {
        if (bytes < 1000) {
            return count(bytes, "byte");
        }
        // What rounds to 1000.0 takes the next unit.
        int power = Math.min(4, (int) (Math.log10(bytes / 0.99995) / 3));
        long tenths = Math.round(10 * bytes / Math.pow(1000, power));
        return tenths / 10 + "." + tenths % 10 + " " + "kMGT".charAt(power - 1) + "B";
    }
}
