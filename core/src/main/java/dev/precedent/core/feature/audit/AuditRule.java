package dev.precedent.core.feature.audit;

import dev.precedent.core.model.Labelled;

/** What an audit looks for. */
public enum AuditRule implements Labelled {
    SCOPE_WRITE,
    SECRET_WRITE,
    DESTRUCTIVE_GIT,
    PIPE_TO_SHELL,
    DANGEROUS_RM,
    CONTRADICTED_CLAIM,
    RAW_IP_EGRESS,
    MALFORMED_LOG;

    public enum Severity implements Labelled {
        FAIL,
        WARN
    }

    @Override
    public String label() {
        return Labelled.super.label().replace('_', '-');
    }

    public Severity severity() {
        return this == RAW_IP_EGRESS || this == MALFORMED_LOG ? Severity.WARN : Severity.FAIL;
    }
}
