package dev.precedent.cli.render;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.RawSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes result records as JSON, one object a line. */
public final class JsonOutput {
    private static final int SCHEMA = 1;

    /** Names fields in snake case. Of a record it takes the components and the annotated methods, and no getters. */
    public static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .addModule(new SimpleModule()
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addSerializer(Path.class, ToStringSerializer.instance)
                    .addSerializer(Ref.class, ToStringSerializer.instance)
                    .addSerializer(SourceKey.class, ToStringSerializer.instance)
                    .addSerializer(Json.class, new RawSerializer<>(Json.class)))
            .build();

    private record Envelope(
            int schema,
            @JsonInclude(NON_NULL) @Nullable Coverage coverage,
            @JsonUnwrapped Object result) {}

    private record Failure(Map<String, Object> error) {}

    private JsonOutput() {}

    /** Takes a result record, or an {@link Answer} with one. */
    public static String of(Object result) {
        try {
            return MAPPER.writeValueAsString(
                            result instanceof Answer<?> answer
                                    ? new Envelope(SCHEMA, answer.coverage(), answer.value())
                                    : new Envelope(SCHEMA, null, result))
                    + "\n";
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String error(PrecedentException error, UnaryOperator<String> spell) {
        return of(new Failure(new TreeMap<>(Map.of("kind", error.kind(), "message", error.message(spell)))));
    }
}
