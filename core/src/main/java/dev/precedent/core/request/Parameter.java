package dev.precedent.core.request;

import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.TimeSpan;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a request record.
 *
 * @param name in snake case
 * @param type of the value, or of each value if it is {@code repeated}
 * @param owner the request record, or the group that declares it
 * @param listed whether the MCP schema shows it
 */
public record Parameter(String name, Param declared, Class<?> type, boolean repeated, Class<?> owner, boolean listed) {
    private static final ClassValue<List<Parameter>> BY_RECORD = new ClassValue<>() {
        @Override
        protected List<Parameter> computeValue(Class<?> record) {
            return read(record, true);
        }
    };

    /** The parameters of a request record in the order of its components, with each group's in its place. */
    public static List<Parameter> of(Class<?> record) {
        return BY_RECORD.get(record);
    }

    private static List<Parameter> read(Class<?> record, boolean listed) {
        List<Parameter> parameters = new ArrayList<>();
        for (RecordComponent component : record.getRecordComponents()) {
            Param declared = component.getAnnotation(Param.class);
            boolean shown = listed && (declared == null || declared.listed());
            if (Param.Group.class.isAssignableFrom(component.getType())) {
                parameters.addAll(read(component.getType(), shown));
            } else if (declared != null) {
                String name = declared.name().isEmpty() ? snakeCase(component.getName()) : declared.name();
                parameters.add(
                        component.getGenericType() instanceof ParameterizedType list
                                ? new Parameter(
                                        name,
                                        declared,
                                        (Class<?>) list.getActualTypeArguments()[0],
                                        true,
                                        record,
                                        shown)
                                : new Parameter(name, declared, component.getType(), false, record, shown));
            }
        }
        return List.copyOf(parameters);
    }

    private static String snakeCase(String name) {
        return name.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    }

    public boolean isPositional() {
        return declared.positional();
    }

    public boolean isSwitch() {
        return type == boolean.class;
    }

    public boolean isNumber() {
        return isWholeNumber() || type == Double.class;
    }

    public boolean isWholeNumber() {
        return type == int.class || type == Integer.class;
    }

    /** The labels of an enum's constants; empty for any other type. */
    public List<String> choices() {
        return type.getEnumConstants() instanceof Labelled[] constants
                ? Arrays.stream(constants).map(Labelled::label).toList()
                : List.of();
    }

    /** Converts the given values to the component's value. */
    @Nullable
    Object convert(List<String> given, Clock clock) throws ReflectiveOperationException {
        List<String> texts =
                given.isEmpty() && !declared.defaultValue().isEmpty() ? List.of(declared.defaultValue()) : given;
        List<Object> values = new ArrayList<>();
        for (String text : texts) {
            for (String item :
                    repeated && Labelled.class.isAssignableFrom(type) ? text.split(",", -1) : new String[] {text}) {
                values.add(parse(item, clock));
            }
        }
        if (repeated) {
            return List.copyOf(values);
        }
        return !values.isEmpty() ? values.getLast() : isSwitch() ? false : null;
    }

    private Object parse(String text, Clock clock) throws ReflectiveOperationException {
        if (type == String.class) {
            return text;
        } else if (isSwitch()) {
            require(text.equals("true") || text.equals("false"), "must be true or false");
            return Boolean.valueOf(text);
        } else if (isNumber()) {
            return number(text);
        } else if (type == Path.class) {
            // An unset variable in a script must not mean the working folder.
            require(!text.isBlank(), "needs a path that is not empty");
            return Path.of(text);
        } else if (type == TimeSpan.class) {
            return TimeSpan.parse(text, clock);
        } else if (type.isEnum()) {
            int index = choices().indexOf(text.toLowerCase(Locale.ROOT));
            if (index < 0) {
                throw PrecedentException.usage(spell -> "'%s' is not a valid %s. Use one of: %s."
                        .formatted(text, spelling(spell), String.join(", ", choices())));
            }
            return type.getEnumConstants()[index];
        }
        return type.getMethod("parse", String.class).invoke(null, text);
    }

    private Object number(String text) {
        try {
            if (!isWholeNumber()) {
                // Java would read the 1d that a user means as a day as the double 1.
                require(!text.matches("(?i).*[df]\\s*"), "must be a number, not '%s'".formatted(text));
                return Double.valueOf(text);
            }
            int number = Integer.parseInt(text);
            require(
                    number >= declared.min(),
                    declared.min() == 0 ? "cannot be negative" : "must be " + declared.min() + " or more");
            return number;
        } catch (NumberFormatException e) {
            throw mistake("must be a %s, not '%s'".formatted(isWholeNumber() ? "whole number" : "number", text));
        }
    }

    private void require(boolean holds, String problem) {
        if (!holds) {
            throw mistake(problem);
        }
    }

    private PrecedentException mistake(String problem) {
        return PrecedentException.usage(spell -> spelling(spell) + " " + problem + ".");
    }

    private String spelling(UnaryOperator<String> spell) {
        return isPositional() ? name : spell.apply(name);
    }
}
