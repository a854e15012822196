package dev.precedent.core.agent.connection;

import dev.precedent.core.text.json.Json;
import java.util.Map;

/** Where an agent lists its MCP servers, and in what form. */
public sealed interface McpSettings {
    ConfigFiles files();

    /** Tables under {@code mcp_servers}, with {@code command}, {@code args} and {@code env}. */
    record InToml(ConfigFiles files) implements McpSettings {}

    /**
     * Members of an object, each with a {@code command}.
     *
     * @param servers the object's name
     * @param argumentsField empty if {@code command} is an array that includes the arguments
     * @param defaults fields that are set only in a new entry, since the user may change them
     */
    record InJson(
            ConfigFiles files,
            String servers,
            String argumentsField,
            String environmentField,
            Map<String, Json> defaults)
            implements McpSettings {}

    /** The form that most agents take. */
    static McpSettings mcpServers(ConfigFiles files, Map<String, Json> defaults) {
        return new InJson(files, "mcpServers", "args", "env", defaults);
    }
}
