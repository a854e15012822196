package dev.precedent.cli.flags;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The flags of one command, in the order of its help. A flag's names are given with spaces between them. */
public final class Flags {
    final List<Flag<?>> all = new ArrayList<>();

    @Nullable
    Flag<?> operands;

    int fewestOperands;
    int mostOperands;

    private final Map<String, Flag<?>> byName = new LinkedHashMap<>();

    public Flag<Boolean> toggle(String names, String description) {
        return add(new Flag<>(names, "", description, false, (before, typed) -> true));
    }

    /** The last value counts. */
    public Flag<String> text(String names, String label, String usual, String description) {
        return add(new Flag<>(names, label, description, usual, (before, typed) -> typed));
    }

    public Flag<Optional<String>> optionalText(String names, String label, String description) {
        return add(new Flag<>(names, label, description, Optional.empty(), (before, typed) -> Optional.of(typed)));
    }

    public Flag<Integer> number(String names, int usual, String description) {
        return add(new Flag<>(names, "N", description, usual, (before, typed) -> Integer.valueOf(typed)));
    }

    public Flag<Optional<Integer>> optionalNumber(String names, String description) {
        return add(new Flag<>(
                names, "N", description, Optional.empty(), (before, typed) -> Optional.of(Integer.valueOf(typed))));
    }

    public Flag<Double> seconds(String names, double usual, String description) {
        return add(new Flag<>(names, "SECONDS", description, usual, (before, typed) -> Double.valueOf(typed)));
    }

    /** Each use adds a value. */
    public Flag<List<String>> texts(String names, String label, String description) {
        return add(new Flag<>(names, label, description, new ArrayList<>(), Flags::appended));
    }

    /** Each use adds one value, or several with commas between them. */
    public Flag<List<String>> choices(String names, String label, String description) {
        return add(new Flag<List<String>>(names, label, description, new ArrayList<>(), (before, typed) -> {
            before.addAll(List.of(typed.split(",", -1)));
            return before;
        }));
    }

    public Flag<List<String>> operands(String label, String description) {
        return operands(new Flag<>("", label, description, new ArrayList<>(), Flags::appended), 0, Integer.MAX_VALUE);
    }

    public Flag<String> operand(String label, String description) {
        return operands(new Flag<>("", label, description, "", (before, typed) -> typed), 1, 1);
    }

    public Flag<Optional<String>> optionalOperand(String label, String description) {
        return operands(
                new Flag<>("", label, description, Optional.empty(), (before, typed) -> Optional.of(typed)), 0, 1);
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    public boolean takesValue(String name) {
        Flag<?> flag = byName.get(name);
        return flag != null && flag.takesValue();
    }

    @Nullable
    Flag<?> named(String name) {
        return byName.get(name);
    }

    private static List<String> appended(List<String> values, String typed) {
        values.add(typed);
        return values;
    }

    private <T> Flag<T> add(Flag<T> flag) {
        all.add(flag);
        for (String name : flag.names) {
            byName.put(name, flag);
        }
        return flag;
    }

    private <T> Flag<T> operands(Flag<T> flag, int fewest, int most) {
        operands = flag;
        fewestOperands = fewest;
        mostOperands = most;
        return flag;
    }
}
