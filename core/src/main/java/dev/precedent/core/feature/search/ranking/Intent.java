package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.feature.search.query.ParsedQuery;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** The kind of entry that a query asks for, guessed from its English wording. Affects only scores. */
public enum Intent {
    REQUEST,
    REASON,
    COMMAND,
    ERROR,
    /** "How did we…", which a command or an explanation may answer. */
    METHOD,
    UNKNOWN;

    private static final Set<String> REASON_WORDS =
            words("why decide decided decision reason reasoning rationale choose"
                    + " chose agree agreed settle settled conclude concluded cause pick picked");
    private static final Set<String> COMMAND_WORDS =
            words("command commands one-liner oneliner invocation incantation");
    private static final Set<String> ERROR_WORDS = words("error errors exception traceback stacktrace warning assertion"
            + " panic complain complained complaint fail failed fails failure failing crash crashed refused rejected"
            + " denied die died broke");

    /** These refer to a program's output in a question, but not in a keyword query. */
    private static final Set<String> OUTPUT_WORDS = words("say said answer print printed report reported");

    private static final Set<String> PROGRAMS = words("git gh npm npx pnpm yarn bun uv pip cargo mix mvn gradle docker"
            + " kubectl terraform curl sqlite3 psql jq sed awk grep rg pytest tmux ssh");
    private static final Set<String> FIX_WORDS = words("fix fixed solve solved");
    private static final Set<String> PEOPLE = words("i user");
    private static final Set<String> REQUEST_VERBS =
            words("ask asked say said tell told want wanted request requested give gave");
    private static final Set<String> SUBJECTS = words("we i you");
    private static final Set<String> RUN_VERBS = words("run ran type typed");

    /** Later in a question, "command" or a program's name is more often its topic. */
    private static final int OPENING = 9;

    private static final int FIRST_WORDS = 4;

    public static Intent of(ParsedQuery parsed) {
        List<String> words = parsed.words().stream()
                .map(word -> word.typed().toLowerCase(Locale.ROOT))
                .toList();
        if (follows(words, PEOPLE, REQUEST_VERBS)) {
            return REQUEST;
        }
        if (hasAny(words, REASON_WORDS)) {
            return REASON;
        }
        List<String> opening = parsed.isQuestion() ? first(words, OPENING) : words;
        boolean failure = hasAny(words, ERROR_WORDS) || (parsed.isQuestion() && hasAny(opening, OUTPUT_WORDS));
        if (hasAny(opening, COMMAND_WORDS) && !hasAny(first(words, FIRST_WORDS), ERROR_WORDS)) {
            return COMMAND;
        }
        if (parsed.isQuestion()
                && (follows(first(words, FIRST_WORDS + 1), SUBJECTS, RUN_VERBS)
                        || (!failure && hasAny(first(words, FIRST_WORDS), PROGRAMS)))) {
            return COMMAND;
        }
        if (hasAny(words, FIX_WORDS)) {
            return UNKNOWN;
        }
        if (failure) {
            return ERROR;
        }
        return first(words, 2).equals(List.of("how", "did")) ? METHOD : UNKNOWN;
    }

    private static List<String> first(List<String> words, int count) {
        return words.subList(0, Math.min(count, words.size()));
    }

    private static boolean hasAny(List<String> words, Set<String> wanted) {
        return !Collections.disjoint(wanted, words);
    }

    private static boolean follows(List<String> words, Set<String> before, Set<String> after) {
        return IntStream.range(1, words.size())
                .anyMatch(i -> before.contains(words.get(i - 1)) && after.contains(words.get(i)));
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" ", -1));
    }
}
