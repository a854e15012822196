package dev.precedent.core.model;

/**
 * A shell command that started an agent.
 *
 * @param clock its time in milliseconds
 */
public record Launch(String agent, long clock) {}
