package dev.precedent.indexer.admin;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Ref;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code doctor} found, worst first.
 *
 * @param stored false if there is no store yet, and the transcripts were checked in its place
 */
@JsonPropertyOrder("ok")
public record Diagnosis(int sources, boolean stored, List<Finding> findings) {
    public enum Severity implements Labelled {
        /** History is at risk, or answers may be wrong. */
        ERROR,
        WARNING,
        NOTE
    }

    /**
     * One thing worth knowing.
     *
     * @param kind for programs, such as {@code unknown_record}
     * @param message names the cause and the remedy
     * @param example the first place where it shows
     */
    public record Finding(
            Severity severity,
            String kind,
            String message,
            @Nullable String agent,
            long count,
            @JsonProperty("ref") @Nullable Ref example) {
        Finding(Severity severity, String kind, String message) {
            this(severity, kind, message, null, 1, null);
        }
    }

    @JsonProperty
    public boolean ok() {
        return findings.stream().noneMatch(finding -> finding.severity() == Severity.ERROR);
    }
}
