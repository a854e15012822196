package dev.precedent.core.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.text.Tokenizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds sessions by the terms of their titles. It searches one text of all titles, since splitting and masking each of
 * them would take longer than the rest of a search. Thread-safe.
 */
public final class TitleIndex {
    /** How many outdated titles the cache of terms may hold before a snapshot starts a new one. */
    private static final int SPARE_TITLES = 1000;

    private static final int KEPT_ANSWERS = 64;

    private final List<Session> sessions;
    private final Map<String, Set<String>> termsByTitle;

    /** A search asks for each word several times. */
    private final Map<Set<String>, Set<Session>> recent = new HashMap<>();

    private final List<Session> named = new ArrayList<>();

    /** Holds each term of each named session's title. {@link #starts} has the offset of each session's part. */
    private @Nullable String text;

    private int[] starts = new int[0];

    TitleIndex(List<Session> sessions, @Nullable TitleIndex earlier) {
        this.sessions = sessions;
        termsByTitle = earlier != null && earlier.termsByTitle.size() < sessions.size() + SPARE_TITLES
                ? earlier.termsByTitle
                : new ConcurrentHashMap<>();
    }

    public Set<String> terms(Session session) {
        return termsByTitle.computeIfAbsent(
                requireNonNullElse(session.title(), ""), title -> Tokenizer.termsOf(session.titleWithoutSecrets()));
    }

    /** The sessions whose title has any of the terms. First prompts are left out, since they are entries. */
    public synchronized Set<Session> matching(Set<String> wanted) {
        if (recent.size() == KEPT_ANSWERS) {
            recent.clear();
        }
        return recent.computeIfAbsent(wanted, this::find);
    }

    private Set<Session> find(Set<String> wanted) {
        String all = text();
        Set<Session> found = new HashSet<>();
        String searched = null;
        for (String term : new TreeSet<>(wanted)) {
            // Most forms of a word start with another, and are found with it.
            if (searched != null && term.startsWith(searched)) {
                continue;
            }
            searched = term;
            for (int at = all.indexOf(term); at >= 0 && at < all.length(); ) {
                int index = Arrays.binarySearch(starts, at);
                index = index < 0 ? -index - 2 : index;
                if (!Collections.disjoint(terms(named.get(index)), wanted)) {
                    found.add(named.get(index));
                }
                at = all.indexOf(term, starts[index + 1]);
            }
        }
        return Collections.unmodifiableSet(found);
    }

    private String text() {
        if (text == null) {
            sessions.stream().filter(Session::named).forEach(named::add);
            starts = new int[named.size() + 1];
            StringBuilder all = new StringBuilder();
            for (int index = 0; index < named.size(); index++) {
                starts[index + 1] =
                        all.append(withAllTerms(named.get(index))).append('\n').length();
            }
            text = all.toString();
        }
        return text;
    }

    /** The terms of ASCII text are parts of it. Other text may be folded. */
    private String withAllTerms(Session session) {
        String title = String.valueOf(session.title());
        return title.getBytes(UTF_8).length == title.length()
                ? title.toLowerCase(Locale.ROOT)
                : String.join(" ", terms(session));
    }
}
