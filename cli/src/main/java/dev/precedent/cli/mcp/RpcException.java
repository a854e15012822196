package dev.precedent.cli.mcp;

import dev.precedent.cli.render.JsonObject;
import dev.precedent.core.text.json.Json;

/** A request that the protocol itself refuses. */
final class RpcException extends RuntimeException {
    static final int PARSE_ERROR = -32700;
    static final int INVALID_REQUEST = -32600;
    static final int UNKNOWN_METHOD = -32601;
    static final int INVALID_PARAMETERS = -32602;
    static final int INTERNAL_ERROR = -32603;
    static final int UNSUPPORTED_VERSION = -32022;

    private final JsonObject error;

    RpcException(int code, String message) {
        super(message);
        error = new JsonObject().put("code", code).put("message", message);
    }

    RpcException with(JsonObject data) {
        error.put("data", data);
        return this;
    }

    /** The protocol allows no null id, so a request whose id is not known is answered without one. */
    JsonObject responseTo(Json id) {
        JsonObject response = new JsonObject().put("jsonrpc", "2.0");
        return (id.exists() ? response.put("id", id) : response).put("error", error);
    }
}
