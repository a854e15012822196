package dev.precedent.cli.render;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.Fragment;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.search.Hit;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import java.time.Instant;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lays out entries under their sessions' headings, with the date wherever it changes. */
final class EntryLayout {
    /** From this offset on, a citation includes it, since reading the record's start would miss the match. */
    private static final int FAR_OFFSET = 2500;

    private static final int TITLE_LENGTH = 60;

    private final Style style;
    private final StringBuilder text = new StringBuilder();

    /** The sessions whose agent and project have been printed. */
    private final Set<SourceKey> described = new HashSet<>();

    private @Nullable SourceKey session;
    private String date = "";

    EntryLayout(Style style) {
        this.style = style;
    }

    void heading(SessionSummary summary, @Nullable Instant time) {
        session = summary.key();
        described.add(session);
        date = style.date(time == null ? summary.started() : time);
        line(style.heading(heading(summary, date)));
    }

    static String heading(SessionSummary summary, Style style) {
        return heading(summary, style.date(summary.started()));
    }

    static String heading(SessionSummary summary, String date) {
        return summary.key() + "  " + agentAndProject(summary, "  ") + "  " + date
                + (summary.title() == null ? "" : "  " + quoted(summary.title()));
    }

    static String quoted(String title) {
        return '"' + Unicode.abbreviate(title, TITLE_LENGTH) + '"';
    }

    /** Adds an entry's line, after a heading if its session differs from the previous entry's. */
    void entry(String margin, Excerpt excerpt, String ref, String body) {
        entry(margin, excerpt, ref, label(excerpt), body);
    }

    void entry(String margin, Excerpt excerpt, String ref, String label, String body) {
        if (!excerpt.session().key().equals(session)) {
            heading(excerpt.session(), excerpt.time());
        }
        String when = style.time(excerpt.time());
        if (excerpt.time() != null && !style.date(excerpt.time()).equals(date)) {
            date = style.date(excerpt.time());
            when = date + " " + when;
        }
        line(margin + style.ref(ref) + " " + style.faint(when) + " " + label + "  " + body);
    }

    void hit(Hit hit, boolean withReply) {
        entry("  ", hit.excerpt(), citation(hit.excerpt()), passage(hit.excerpt()));
        if (withReply && hit.finalReply() != null) {
            entry("    ", hit.finalReply(), hit.finalReply().ref().record(), "reply", passage(hit.finalReply()));
        }
    }

    void hitWithContext(Hit hit) {
        heading(hit.excerpt().session(), hit.context().getFirst().excerpt().time());
        for (Hit.Part part : hit.context()) {
            Excerpt excerpt = part.excerpt();
            if (part.relation() == Hit.Relation.HIT) {
                entry("> ", excerpt, citation(excerpt), label(excerpt) + copies(hit), passage(excerpt));
            } else if (part.relation() == Hit.Relation.LATER) {
                standalone(excerpt, "later, " + label(excerpt));
            } else {
                entry("  ", excerpt, citation(excerpt), passage(excerpt));
            }
        }
    }

    /** Adds a hit on one line, without a heading. */
    void standalone(Hit hit) {
        standalone(hit.excerpt(), label(hit.excerpt()) + copies(hit));
    }

    private void standalone(Excerpt excerpt, String label) {
        SessionSummary summary = excerpt.session();
        String origin = described.add(summary.key()) ? " " + agentAndProject(summary, " ") : "";
        line("  " + style.ref(citation(excerpt)) + " "
                + style.faint(style.date(excerpt.time() == null ? summary.started() : excerpt.time()) + origin) + " "
                + label + "  " + passage(excerpt));
    }

    private static String copies(Hit hit) {
        return hit.copyCount() == 0 ? "" : " (+" + Amounts.count(hit.copyCount(), "copy") + ")";
    }

    private static String agentAndProject(SessionSummary summary, String separator) {
        return (summary.owner() == null ? "" : summary.owner() + separator)
                + summary.agent()
                + (summary.kind() == SessionKind.SUBAGENT ? " subagent" : "")
                + summary.projectName().map(name -> separator + name).orElse("");
    }

    static String label(Excerpt excerpt) {
        String status = excerpt.status() == null ? "" : " " + excerpt.status().label();
        String name = switch (excerpt.role()) {
            case TOOL_CALL -> requireNonNullElse(excerpt.tool(), "call") + status;
            case TOOL_RESULT -> (excerpt.tool() == null ? "result" : excerpt.tool() + " result") + status;
            case USER, ASSISTANT, THINKING, SUMMARY, UNPARSED, SYSTEM ->
                excerpt.role().label();
        };
        return name
                + excerpt.caveats().stream()
                        .map(caveat -> " [" + caveat.label() + "]")
                        .collect(joining());
    }

    /**
     * An excerpt on one line. Without colour, a word is marked only once, and a tool call never, so that it can be
     * copied.
     */
    private String passage(Excerpt excerpt) {
        boolean command = excerpt.role() == Role.TOOL_CALL;
        Set<String> seen = new HashSet<>();
        StringBuilder passage = new StringBuilder(excerpt.fragments().getFirst().cutBefore() ? "…" : "");
        for (int i = 0; i < excerpt.fragments().size(); i++) {
            Fragment fragment = excerpt.fragments().get(i);
            if (i > 0) {
                Ref start = fragment.start();
                boolean near = start.offset() < FAR_OFFSET
                        && start.line() == excerpt.ref().line();
                passage.append(near ? Excerpt.FRAGMENT_SEPARATOR : " … [" + style.ref(start.toString()) + "] ");
            }
            passage.append(oneLine(marked(
                    fragment, match -> style.colour() || (!command && seen.add(match.toLowerCase(Locale.ROOT))))));
        }
        return passage + (excerpt.fragments().getLast().cutAfter() ? "…" : "");
    }

    /** The ref to pass to {@code read} to see an excerpt. */
    static String citation(Excerpt excerpt) {
        return citation(excerpt.ref());
    }

    static String citation(Ref ref) {
        return ref.offset() < FAR_OFFSET ? ref.record() : ref.toString();
    }

    private String marked(Fragment fragment) {
        return marked(fragment, match -> true);
    }

    private String marked(Fragment fragment, Predicate<String> wanted) {
        StringBuilder marked = new StringBuilder();
        int at = 0;
        for (Span mark : fragment.marks()) {
            String match = fragment.text().substring(mark.start(), mark.end());
            if (wanted.test(match)) {
                marked.append(fragment.text(), at, mark.start()).append(style.match(match));
                at = mark.end();
            }
        }
        return marked.append(fragment.text(), at, fragment.text().length()).toString();
    }

    private static String oneLine(String text) {
        return Unicode.abbreviate(text, Integer.MAX_VALUE);
    }

    /** An excerpt with the command that continues it, indented so that no line can pass for Precedent's own. */
    String block(Excerpt excerpt, boolean onOneLine) {
        Fragment fragment = excerpt.fragments().getFirst();
        boolean cut = onOneLine ? fragment.cutAfter() : fragment.rest() != null;
        String rest =
                cut ? style.faint(" …[precedent read " + fragment.rest() + (style.team() ? " --team]" : "]")) : "";
        return (fragment.cutBefore() ? "…" : "")
                + (onOneLine
                        ? oneLine(marked(fragment))
                        : marked(fragment).stripTrailing().replaceAll("\n(?=[^\n])", "\n  "))
                + rest;
    }

    /** A fragment with its matches marked and its continuation lines indented. */
    String lines(Fragment fragment) {
        return marked(fragment).strip().replace("\n", "\n    ");
    }

    void line(String line) {
        text.append(line).append('\n');
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
