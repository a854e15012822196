package dev.precedent.core.request;

import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values given for a request, as text. Immutable.
 *
 * @param positional the values of the positional parameter, which may share its name with a filter
 * @param named the values of the others, by name
 */
public record Arguments(List<String> positional, Map<String, List<String>> named) {
    public static Arguments of(String... positional) {
        return new Arguments(List.of(positional), Map.of());
    }

    /** Adds a value to a named parameter. */
    public Arguments with(String name, Object value) {
        Map<String, List<String>> all = new LinkedHashMap<>(named);
        all.put(name, appended(named.getOrDefault(name, List.of()), value));
        return new Arguments(positional, all);
    }

    public Arguments with(Parameter parameter, String value) {
        return parameter.isPositional()
                ? new Arguments(appended(positional, value), named)
                : with(parameter.name(), value);
    }

    private static List<String> appended(List<String> values, Object value) {
        return Stream.concat(values.stream(), Stream.of(value.toString())).toList();
    }

    /** Converts and checks the values, and makes the request record of them. */
    public <Q> Q bind(Class<Q> request, Caller caller) {
        List<Parameter> parameters = Parameter.of(request);
        for (String name : named.keySet()) {
            if (parameters.stream().noneMatch(parameter -> parameter.name().equals(name))) {
                throw new IllegalArgumentException(request.getSimpleName() + " has no parameter " + name);
            }
        }
        try {
            return construct(request, parameters.iterator(), caller);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof PrecedentException mistake ? mistake : new IllegalStateException(e);
        }
    }

    private <Q> Q construct(Class<Q> record, Iterator<Parameter> parameters, Caller caller)
            throws ReflectiveOperationException {
        Class<?>[] types = Arrays.stream(record.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        @Nullable Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            if (types[i] == Caller.class) {
                values[i] = caller;
            } else if (Param.Group.class.isAssignableFrom(types[i])) {
                values[i] = construct(types[i], parameters, caller);
            } else {
                Parameter parameter = parameters.next();
                values[i] = parameter.convert(
                        parameter.isPositional() ? positional : named.getOrDefault(parameter.name(), List.of()),
                        caller.clock());
            }
        }
        Constructor<Q> constructor = record.getDeclaredConstructor(types);
        constructor.setAccessible(true);
        return constructor.newInstance(values);
    }
}
