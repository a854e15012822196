package dev.precedent.core.index;

import dev.precedent.core.text.Tokenizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Indexes the terms of session titles on first use. Thread-safe. */
public final class TitleIndex {
    private final List<Session> sessions;
    private final Map<Session, Set<String>> terms = new ConcurrentHashMap<>();
    private @Nullable Map<String, List<Session>> namedByTerm;

    TitleIndex(List<Session> sessions) {
        this.sessions = sessions;
    }

    public Set<String> terms(Session session) {
        return terms.computeIfAbsent(session, titled -> Tokenizer.termsOf(titled.titleWithoutSecrets()));
    }

    /** The sessions whose title has any of the terms. First prompts are left out, since they are entries. */
    public synchronized Set<Session> matching(Collection<String> wanted) {
        if (namedByTerm == null) {
            namedByTerm = new HashMap<>();
            for (Session session : sessions) {
                for (String term : session.named() ? terms(session) : Set.<String>of()) {
                    namedByTerm
                            .computeIfAbsent(term, unused -> new ArrayList<>())
                            .add(session);
                }
            }
        }
        Set<Session> found = new HashSet<>();
        for (String term : wanted) {
            found.addAll(namedByTerm.getOrDefault(term, List.of()));
        }
        return found;
    }
}
