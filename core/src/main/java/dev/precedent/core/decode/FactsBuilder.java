package dev.precedent.core.decode;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Launch;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.RemoteEvidence;
import dev.precedent.core.model.Remotes;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.Title;
import dev.precedent.core.text.Headlines;
import dev.precedent.core.text.shell.AgentLaunches;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds a source's {@link SourceFacts}. All collections are capped, except the undone lines. */
final class FactsBuilder {
    private static final int MAX_ITEMS = 200;
    private static final int MAX_TITLE = 300;

    private @Nullable String session;
    private @Nullable String project;
    private @Nullable Title title;
    private @Nullable SessionKind kind;
    private @Nullable String parent;
    private @Nullable String wraps;
    private @Nullable Instant started;
    private @Nullable Instant ended;
    private @Nullable String lastRecord;
    private long resumesAt;
    private long compactedAt;
    private boolean afterClear;
    private boolean onBranch;
    private @Nullable RemoteEvidence remote;
    private long records;
    private @Nullable RemoteDetector remoteDetector;
    private final Counts counts;
    private final SequencedSet<String> models;
    private final Map<String, String> titlesOfOthers;
    private final NavigableMap<String, String> processes;
    private final SequencedSet<String> attachments;
    private final List<LineRange> abandoned;
    private final List<Gap> gaps;
    private final List<Launch> launches;
    private final Map<String, SourceFacts.UnknownRecords> unknown;

    FactsBuilder(SourceFacts facts) {
        session = facts.session();
        project = facts.project();
        title = facts.title();
        kind = facts.kind();
        parent = facts.parent();
        wraps = facts.wraps();
        started = facts.started();
        ended = facts.ended();
        lastRecord = facts.lastRecord();
        resumesAt = facts.resumesAt();
        compactedAt = facts.compactedAt();
        afterClear = facts.afterClear();
        onBranch = facts.onBranch();
        remote = facts.remote();
        launches = new ArrayList<>(facts.launches());
        attachments = new LinkedHashSet<>(facts.attachments());
        counts = facts.counts();
        models = new LinkedHashSet<>(facts.models());
        titlesOfOthers = new TreeMap<>(facts.titlesOfOthers());
        processes = new TreeMap<>(facts.processes());
        abandoned = new ArrayList<>(facts.abandoned());
        gaps = new ArrayList<>(facts.gaps());
        unknown = new TreeMap<>(facts.unknownRecords());
    }

    void apply(Event.Fact fact, long line) {
        switch (fact) {
            case Event.SessionId(String id) -> session = requireNonNullElse(session, id);
            case Event.Project(String folder, boolean moved) -> project = moved || project == null ? folder : project;
            case Event.Remote(String address) ->
                offerRemote(Optional.ofNullable(Remotes.canonical(address))
                        .map(found -> new RemoteEvidence(found, RemoteEvidence.Strength.RECORDED)));
            case Event.Titled(Title given) -> setTitle(given.text(), given.origin());
            case Event.TitleByLastRecord(String record, String text) -> {
                if (titlesOfOthers.size() < MAX_ITEMS && !record.isEmpty() && !text.isBlank()) {
                    titlesOfOthers.put(record, shorten(text));
                }
            }
            case Event.Active(Instant time) -> addTime(time);
            case Event.LastRecord(String id) -> lastRecord = id;
            case Event.SessionProcess(String record, String identity) -> {
                // The last ended process is kept, to show that this transcript records processes.
                processes.values().removeIf(String::isEmpty);
                processes.put(record, identity);
                if (processes.size() > MAX_ITEMS) {
                    processes.pollFirstEntry();
                }
            }
            case Event.AbandonedLines(long first, long last) -> abandon(new LineRange(first, last), false);
            case Event.AfterClear() -> afterClear = true;
            case Event.Attached(String id) -> {
                if (attachments.size() < MAX_ITEMS) {
                    attachments.add(id);
                }
            }
            case Event.Compacted() -> compactedAt = line;
            case Event.Kind(SessionKind given) -> kind = requireNonNullElse(kind, given);
            case Event.Parent(String id) -> parent = requireNonNullElse(parent, id);
            case Event.Wraps(String agent, String id) -> wraps = agent + "/" + id;
            case Event.Resumes(long sequence) -> resumesAt = sequence;
        }
    }

    /** Returns whether the prompt became the title. A prompt such as "ok" serves only until a better one arrives. */
    boolean offerTitle(String text) {
        if (title != null
                && title.origin() == Title.Origin.FIRST_PROMPT
                && Headlines.saysNothing(title.text())
                && !Headlines.saysNothing(shorten(text))) {
            title = null;
        }
        if (title != null) {
            return false;
        }
        setTitle(text, Title.Origin.FIRST_PROMPT);
        return title != null;
    }

    /** Claude Code writes {@code HEAD} outside a repository too. */
    void branch(String name) {
        onBranch |= !name.equals("HEAD");
    }

    void findLaunchesIn(String commandLine, long clock) {
        if (launches.size() < MAX_ITEMS && clock > 0) {
            for (String agent : AgentLaunches.in(commandLine)) {
                launches.add(new Launch(agent, clock));
            }
        }
    }

    void findRemoteIn(Entry entry) {
        if (project != null && (remote == null || remote.strength() == RemoteEvidence.Strength.PUSHED)) {
            if (remoteDetector == null || !remoteDetector.folder().equals(project)) {
                remoteDetector = RemoteDetector.of(project);
            }
            offerRemote(remoteDetector.find(entry, onBranch));
        }
    }

    private void offerRemote(Optional<RemoteEvidence> evidence) {
        if (evidence.isPresent() && (remote == null || evidence.get().strength().compareTo(remote.strength()) > 0)) {
            remote = evidence.get();
        }
    }

    void dropPromptTitle() {
        if (title != null && title.origin() == Title.Origin.FIRST_PROMPT) {
            title = null;
        }
    }

    /** Clears the title if it came from this prompt. */
    void withdrawPrompt(String text) {
        if (new Title(shorten(text), Title.Origin.FIRST_PROMPT).equals(title)) {
            title = null;
        }
    }

    private void setTitle(String text, Title.Origin origin) {
        Title given = new Title(shorten(text), origin);
        if (!given.text().isEmpty() && given.overrides(title)) {
            title = given;
        }
    }

    /** Cuts only between words, since half a secret would not be recognised and redacted. */
    private static String shorten(String text) {
        int end = Math.min(text.length(), MAX_TITLE);
        while (end > 0 && end < text.length() && text.charAt(end) > ' ' && text.charAt(end) < 0x80) {
            end--;
        }
        return TextCleaner.entry(text.substring(0, end));
    }

    void addTime(@Nullable Instant time) {
        if (time != null) {
            started = started == null || time.isBefore(started) ? time : started;
            ended = ended == null || time.isAfter(ended) ? time : ended;
        }
    }

    /** The list ends with the model used last. */
    void model(String name) {
        models.addLast(name);
        if (models.size() > MAX_ITEMS) {
            models.removeFirst();
        }
    }

    void countRecord() {
        records++;
    }

    /** See {@link Event.Abandoned}. Earlier ranges that start within this one are dropped. */
    void abandon(LineRange range, boolean restoresParent) {
        abandoned.removeIf(
                other -> range.contains(other.first()) || (restoresParent && other.contains(range.first() - 1)));
        abandoned.add(range);
    }

    void setAbandoned(List<LineRange> ranges) {
        abandoned.clear();
        abandoned.addAll(ranges);
    }

    void gap(Gap.Reason reason, long offset, long line, @Nullable String detail) {
        Gap gap = new Gap("", reason, offset, line, detail);
        if (gaps.size() < MAX_ITEMS && !gaps.contains(gap)) {
            gaps.add(gap);
        }
    }

    boolean hasGap(String detail) {
        return gaps.stream().anyMatch(gap -> detail.equals(gap.detail()));
    }

    void unknown(String type, long line) {
        String name = unknown.size() < MAX_ITEMS || unknown.containsKey(type) ? shorten(type) : "(others)";
        unknown.merge(
                name,
                new SourceFacts.UnknownRecords(1, line),
                (old, one) -> new SourceFacts.UnknownRecords(old.count() + 1, old.firstLine()));
    }

    SourceFacts build(Counts change) {
        return new SourceFacts(
                session,
                project,
                title,
                kind,
                parent,
                wraps,
                started,
                ended,
                List.copyOf(models),
                counts.plus(change).plus(Counts.ofRecords(records)),
                lastRecord,
                Collections.unmodifiableMap(titlesOfOthers),
                Collections.unmodifiableMap(processes),
                List.copyOf(abandoned),
                resumesAt,
                compactedAt,
                List.copyOf(gaps),
                Collections.unmodifiableMap(unknown),
                afterClear,
                List.copyOf(attachments),
                onBranch,
                remote,
                List.copyOf(launches));
    }
}
