package dev.precedent.indexer.team.cluster;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One document of the team's index. Its JSON is a released format.
 *
 * @param session the key of its session in the team; in a withdrawal, that in its owner's store
 * @param lineage that key, and those of the session's ancestors
 * @param until in milliseconds; see {@link TeamCoverage.Publisher}
 */
public record TeamDocument(
        Type type,
        String owner,
        String machine,
        @Nullable String agent,
        @Nullable String repository,
        @Nullable SourceKey session,
        @Nullable List<SourceKey> lineage,
        @Nullable PublishedEntry entry,
        @Nullable PublishedSession details,
        @Nullable Long until,
        @Nullable Map<String, List<Object>> terms) {
    static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .addModule(new SimpleModule()
                    .addSerializer(SourceKey.class, ToStringSerializer.instance)
                    .addDeserializer(SourceKey.class, new KeyReader()))
            .build();

    public enum Type implements Labelled {
        ENTRY,
        SESSION,
        /** Says how far a member has published. */
        PUBLISHER,
        /** Keeps a session from being published by its owner's other stores. */
        WITHDRAWAL
    }

    private static final class KeyReader extends JsonDeserializer<SourceKey> {
        @Override
        public SourceKey deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return SourceKey.parse(parser.getText()).orElseThrow(() -> JsonMappingException.from(parser, "not a key"));
        }
    }

    /** Any member can write a document, so each is checked when it is read. */
    public TeamDocument {
        requireNonNull(type);
        require(owner.length() <= PublishedSession.MAX_FIELD_LENGTH
                && machine.length() <= PublishedSession.MAX_FIELD_LENGTH);
        require(type == Type.PUBLISHER || session != null);
        require((type == Type.ENTRY) == (entry != null) && (type == Type.SESSION) == (details != null));
        require(details == null
                || (agent != null
                        && isName(agent)
                        && repository != null
                        && new Member(owner, machine).keyInTeam(details.key()).equals(session)));
        lineage = lineage == null ? null : List.copyOf(lineage);
    }

    public static TeamDocument publisher(Member member, @Nullable Instant until) {
        return new TeamDocument(
                Type.PUBLISHER,
                member.owner(),
                member.machine(),
                null,
                null,
                null,
                null,
                null,
                null,
                EpochMillis.of(until),
                null);
    }

    public static TeamDocument withdrawal(Member member, SourceKey session) {
        return new TeamDocument(
                Type.WITHDRAWAL, member.owner(), member.machine(), null, null, session, null, null, null, null, null);
    }

    /** Empty if it is malformed. */
    static Optional<TeamDocument> parse(@Nullable JsonNode source) {
        try {
            return Optional.ofNullable(MAPPER.treeToValue(source, TeamDocument.class));
        } catch (JsonProcessingException malformed) {
            return Optional.empty();
        }
    }

    public Member member() {
        return new Member(owner, machine);
    }

    public SourceKey sessionKey() {
        return requireNonNull(session);
    }

    /** The same for every version of a document, so that sending it again replaces it. */
    public String id() {
        return switch (type) {
            case ENTRY -> entryId(member(), requireNonNull(entry).source(), entry.line(), entry.part());
            case SESSION -> member().id() + ":" + requireNonNull(details).key();
            case PUBLISHER -> member().id();
            case WITHDRAWAL -> new Member(owner, "").id() + ":" + session;
        };
    }

    public static String entryId(Member member, SourceKey source, long line, int part) {
        return member.id() + ":" + source + ":" + line + ":" + part;
    }

    /** Whether it can be printed without masking or escaping. */
    static boolean isName(String text) {
        return text.matches("[\\w -]{1,32}");
    }

    static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("not a valid document");
        }
    }
}
