package dev.precedent.cli.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.operation.Operation;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.request.Parameter;
import dev.precedent.core.request.TeamSwitch;
import java.net.URLDecoder;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An operation as the page may call it.
 *
 * @param offered the parameters that the page may give, besides the filters and the team's switch
 * @param fixed the values of others
 */
record PageRoute(Operation<?> operation, Set<String> offered, Arguments fixed) {
    PageRoute(Operation<?> operation, String... offered) {
        this(operation, Set.of(offered), Arguments.of());
    }

    PageRoute with(String name, Object value) {
        return new PageRoute(operation, offered, fixed.with(name, value));
    }

    /** Reads the query of an address. A positional parameter comes before a filter of the same name. */
    Arguments arguments(@Nullable String query) {
        Arguments arguments = fixed;
        for (String pair : requireNonNullElse(query, "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                arguments = arguments.with(parameter(parts[0]), URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return arguments;
    }

    private Parameter parameter(String name) {
        return operation.parameters().stream()
                .filter(parameter -> parameter.name().equals(name)
                        && (offered.contains(name)
                                || parameter.owner() == Filters.class
                                || parameter.owner() == TeamSwitch.class))
                .findFirst()
                .orElseThrow(() ->
                        PrecedentException.usage("The page cannot give '%s' to %s.".formatted(name, operation.name())));
    }
}
