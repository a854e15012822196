package dev.precedent.indexer.admin;

import dev.precedent.core.feature.excerpt.SessionSummary;
import java.util.List;

/**
 * What {@code forget} erases.
 *
 * @param sessions with their subagents
 * @param files the transcripts that stay on disk, since Precedent only ever reads them
 * @param copiesIn the other sessions that hold copies of some of the entries
 * @param done whether it has been carried out
 */
public record ForgetReport(
        List<SessionSummary> sessions, long entries, List<String> files, List<SessionSummary> copiesIn, boolean done) {}
