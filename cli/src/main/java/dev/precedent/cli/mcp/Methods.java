package dev.precedent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precedent.core.model.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The JSON-RPC methods, for the stateless revision of the protocol and for those with a handshake. */
final class Methods {
    private static final String STATELESS = "2026-07-28";

    /** The revisions that open with a handshake, newest first. */
    private static final List<String> HANDSHAKING = List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

    private static final List<String> VERSIONS =
            Stream.concat(Stream.of(STATELESS), HANDSHAKING.stream()).toList();
    private static final String META = "io.modelcontextprotocol/";

    private final Toolbox toolbox;
    private final ObjectNode identity;
    private volatile boolean initialized;

    Methods(Toolbox toolbox, String version) {
        this.toolbox = toolbox;
        identity = object().put("name", "precedent").put("version", version);
    }

    ObjectNode answer(String method, JsonNode parameters, Deadline cancelled) {
        if (method.equals("initialize")) {
            return initialize(parameters.path("protocolVersion").asText());
        }
        boolean stateless = isStateless(method, parameters.path("_meta"));
        ObjectNode result = switch (method) {
            case "ping" -> {
                if (stateless) {
                    throw unknown(method);
                }
                yield object();
            }
            case "server/discover" -> cacheable(introduction().putPOJO("supportedVersions", VERSIONS));
            case "tools/list" -> {
                ObjectNode tools = object().set("tools", toolbox.definitions());
                yield stateless ? cacheable(tools) : tools;
            }
            case "tools/call" ->
                toolbox.call(parameters.path("name").asText(), parameters.path("arguments"), cancelled);
            default -> throw unknown(method);
        };
        return stateless
                ? result.put("resultType", "complete").set("_meta", object().set(META + "serverInfo", identity))
                : result;
    }

    private ObjectNode initialize(String wanted) {
        initialized = true;
        return introduction()
                .put("protocolVersion", HANDSHAKING.contains(wanted) ? wanted : HANDSHAKING.getFirst())
                .set("serverInfo", identity);
    }

    private boolean isStateless(String method, JsonNode meta) {
        JsonNode version = meta.path(META + "protocolVersion");
        boolean named = meta.hasNonNull(META + "protocolVersion");
        boolean older = !named || HANDSHAKING.contains(version.asText());
        if (older && !method.equals("server/discover") && (initialized || named || method.equals("ping"))) {
            return false;
        }
        if (version.isTextual() && !VERSIONS.contains(version.asText())) {
            throw new RpcException(
                            RpcException.UNSUPPORTED_VERSION, "Use %s, or open with initialize.".formatted(STATELESS))
                    .with(Map.of("supported", VERSIONS, "requested", version));
        }
        if (!version.isTextual() || !meta.path(META + "clientCapabilities").isObject()) {
            throw new RpcException(
                    RpcException.INVALID_PARAMETERS,
                    "Put %1$sprotocolVersion and %1$sclientCapabilities in _meta, or open with initialize."
                            .formatted(META));
        }
        return true;
    }

    private static ObjectNode introduction() {
        return object().put("instructions", Toolbox.INSTRUCTIONS).set("capabilities", object().set("tools", object()));
    }

    private static ObjectNode cacheable(ObjectNode result) {
        return result.put("ttlMs", Duration.ofHours(1).toMillis()).put("cacheScope", "public");
    }

    private static RpcException unknown(String method) {
        return new RpcException(
                RpcException.UNKNOWN_METHOD, "There is no method '%s'. This server has only tools.".formatted(method));
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
