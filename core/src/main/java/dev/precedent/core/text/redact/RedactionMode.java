package dev.precedent.core.text.redact;

import dev.precedent.core.model.Labelled;

/** How much is masked. Each mode masks all that the one before it does. */
public enum RedactionMode implements Labelled {
    NONE,
    /** Certain secrets: providers' keys, private keys, JWTs and passwords in URLs. */
    MINIMAL,
    /** Also probable secrets: passwords, values assigned to secret names, and long encoded values. */
    CAUTIOUS,
    /** Also personal data: e-mail addresses and home folders. */
    STRICT
}
