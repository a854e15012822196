package dev.precedent.indexer.admin;

import static java.util.Comparator.comparing;

import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.History;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds signs that an agent has changed its format. */
final class FormatChangeDetector {
    /** People write {@code <task>} and {@code <div>}; a multi-word tag around a whole prompt is injected. */
    private static final Pattern WRAPPED =
            Pattern.compile("(?s)<([a-z]++(?:[-_][a-z]++)++)[ >].*</\\1>|(# AGENTS\\.md instructions).*");

    private final Redactor redactor;
    private final Map<String, Diagnosis.Finding> findings = new TreeMap<>();

    private FormatChangeDetector(Redactor redactor) {
        this.redactor = redactor;
    }

    static Collection<Diagnosis.Finding> find(History history, Redactor redactor) throws IOException {
        FormatChangeDetector detector = new FormatChangeDetector(redactor);
        for (Checkpoint source : history.catalog().checkpoints().stream()
                .sorted(comparing(Checkpoint::key))
                .toList()) {
            if (!history.catalog().isReplaced(source.key())) {
                detector.addUnparsed(source);
                detector.addBoilerplate(source, history.entries());
            }
        }
        return detector.findings.values();
    }

    private void addUnparsed(Checkpoint source) {
        String agent = source.source().name().agent();
        source.facts().unknownRecords().forEach((type, unknown) -> {
            Ref example = new Ref(source.key(), unknown.firstLine());
            if (type.equals(SourceFacts.UnknownRecords.MALFORMED)) {
                addMalformed(agent, unknown.count(), example);
            } else {
                add(
                        "unknown_record",
                        "Records of the unknown type '%s' are searched as plain text.".formatted(type),
                        agent,
                        unknown.count(),
                        example);
            }
        });
        if (source.position().provisional() != 0 && source.source().name().format() != SourceName.Format.TEXT) {
            addMalformed(agent, 1, new Ref(source.key(), source.position().line()));
        }
        for (Gap gap : source.facts().gaps()) {
            add(
                    gap.reason().label(),
                    "Not searched: %s.".formatted(gap.detail()),
                    agent,
                    1,
                    new Ref(source.key(), gap.line()));
        }
    }

    private void addMalformed(String agent, long count, Ref example) {
        add("unparsed_line", "Lines that are not JSON objects are searched as plain text.", agent, count, example);
    }

    private void addBoilerplate(Checkpoint source, EntryReader entries) throws IOException {
        for (EntryRow row : entries.rowsOf(source.key())) {
            Matcher wrapped =
                    row.role() == Role.USER ? WRAPPED.matcher(entries.load(row).text()) : null;
            if (wrapped != null && wrapped.matches()) {
                String opening = wrapped.group(1) == null ? wrapped.group(2) : "<" + wrapped.group(1) + ">";
                add(
                        "boilerplate_in_user",
                        "Prompts that open with %s look injected, but count as the user's.".formatted(opening),
                        source.source().name().agent(),
                        1,
                        row.ref());
            }
        }
    }

    private void add(String kind, String message, String agent, long count, Ref example) {
        findings.merge(
                agent + kind + message,
                new Diagnosis.Finding(Diagnosis.Severity.WARNING, kind, redactor.line(message), agent, count, example),
                (first, next) -> new Diagnosis.Finding(
                        first.severity(), kind, first.message(), agent, first.count() + count, first.example()));
    }
}
