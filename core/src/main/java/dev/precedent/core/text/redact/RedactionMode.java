package dev.precedent.core.text.redact;

import dev.precedent.core.model.Labelled;

/** How much is masked. Each mode masks all that the one before it does. */
public enum RedactionMode implements Labelled {
    NONE,
    /** What is certainly a secret: providers' keys, private keys, JWTs and passwords in URLs. */
    MINIMAL,
    /** Also what is probably one: values assigned to secret names, and long encoded values. */
    CAUTIOUS,
    /** Also what names a person: e-mail addresses and home folders. */
    STRICT
}
