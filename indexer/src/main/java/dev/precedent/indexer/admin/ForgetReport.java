package dev.precedent.indexer.admin;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.feature.excerpt.SessionSummary;
import java.util.List;

/**
 * What {@code forget} erases.
 *
 * @param sessions with their subagents
 * @param files the transcripts, which {@code forget} leaves on disk
 * @param copiesIn the other sessions that hold copies of some of the entries
 * @param done whether it has been carried out
 */
public record ForgetReport(
        @JsonIncludeProperties({"key", "session", "agent"}) List<SessionSummary> sessions,
        long entries,
        @JsonProperty("files_left") List<String> files,
        @JsonIncludeProperties({"key", "session", "agent"}) List<SessionSummary> copiesIn,
        @JsonIgnore boolean done) {}
