package dev.precedent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;

/** A JSON-RPC error. */
final class RpcException extends RuntimeException {
    static final int PARSE_ERROR = -32700;
    static final int INVALID_REQUEST = -32600;
    static final int UNKNOWN_METHOD = -32601;
    static final int INVALID_PARAMETERS = -32602;
    static final int INTERNAL_ERROR = -32603;
    static final int UNSUPPORTED_VERSION = -32022;

    private final ObjectNode error = JsonNodeFactory.instance.objectNode();

    RpcException(int code, String message) {
        super(message);
        error.put("code", code).put("message", message);
    }

    RpcException with(Map<String, Object> data) {
        error.putPOJO("data", data);
        return this;
    }

    /** The protocol allows no null id, so a request whose id is not known is answered without one. */
    ObjectNode responseTo(JsonNode id) {
        ObjectNode response = JsonNodeFactory.instance.objectNode().put("jsonrpc", "2.0");
        if (!id.isMissingNode()) {
            response.set("id", id);
        }
        return response.set("error", error);
    }
}
