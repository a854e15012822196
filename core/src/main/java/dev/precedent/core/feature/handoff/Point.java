package dev.precedent.core.feature.handoff;

import dev.precedent.core.model.Ref;

/**
 * One quotation from a session.
 *
 * @param label who or what it comes from, such as a speaker, or a tool and its outcome
 * @param weight its share of the budget, relative to the other points
 */
public record Point(Topic topic, Ref ref, String label, Quotation text, int weight) {
    Point shortened(long length) {
        return new Point(topic, ref, label, text.shortened(length), weight);
    }
}
