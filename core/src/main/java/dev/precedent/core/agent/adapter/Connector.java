package dev.precedent.core.agent.adapter;

import dev.precedent.core.agent.connection.Connection;

/** Says what {@code setup} must edit to connect one agent. */
public interface Connector {
    Connection connection(Home home);
}
