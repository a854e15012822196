package dev.precedent.indexer.admin;

import static java.util.stream.Collectors.groupingBy;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.web.WebAgent;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.Listing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where each agent's history is looked for, and what is there. */
public record AgentSurvey(List<Findings> agents) {
    /**
     * One agent's history.
     *
     * @param files on disk now
     * @param sessions in the store, including those whose files are gone or came from a backup
     * @param places its own, and those of the user's extra roots that hold some of its history
     * @param projectFiles what it keeps in each project, by relative path
     * @param exportsOnly whether it keeps nothing on this machine, so that {@code sync} must be given an export
     */
    public record Findings(
            String agent,
            String product,
            int files,
            int sessions,
            List<Place> places,
            List<String> projectFiles,
            boolean exportsOnly) {
        public boolean hasHistory() {
            return files + sessions > 0;
        }
    }

    /** A file or folder, with one agent's files in it and the stored sessions that were read from it. */
    public record Place(String path, boolean exists, int files, int sessions) {
        public boolean hasHistory() {
            return files + sessions > 0;
        }
    }

    public static AgentSurvey of(List<Agent> agents, Discovery discovery, List<Session> stored, Redactor redactor)
            throws IOException {
        Map<String, List<Session>> sessions = stored.stream().collect(groupingBy(Session::agent));
        Map<String, List<Path>> files = filesByAgent(discovery.scan(), stored);
        List<Discovery.Place> roots = discovery.roots();
        return new AgentSurvey(agents.stream()
                .map(agent -> findings(
                        agent,
                        roots,
                        files.getOrDefault(agent.name(), List.of()),
                        sessions.getOrDefault(agent.name(), List.of()),
                        redactor))
                .toList());
    }

    /** Outside the agents' folders, a file's agent is known only once it has been read. */
    private static Map<String, List<Path>> filesByAgent(Listing listing, List<Session> stored) {
        Map<String, String> readAs = new HashMap<>();
        for (Session session : stored) {
            paths(session).forEach(path -> readAs.put(path, session.agent()));
        }
        Map<String, List<Path>> files = new HashMap<>();
        listing.files().forEach((path, file) -> {
            String agent = file.name() == null ? readAs.get(path) : file.name().agent();
            if (agent != null) {
                files.computeIfAbsent(agent, name -> new ArrayList<>()).add(file.path());
            }
        });
        return files;
    }

    private static Findings findings(
            Agent agent, List<Discovery.Place> roots, List<Path> files, List<Session> sessions, Redactor redactor) {
        Map<Path, Place> places = new LinkedHashMap<>();
        for (Discovery.Place root : roots) {
            Adapter adapter = root.adapter();
            if (adapter == null || adapter.agent().equals(agent.name())) {
                Place place = place(root.path(), files, sessions, redactor);
                if (adapter != null || place.hasHistory()) {
                    places.putIfAbsent(root.path(), place);
                }
            }
        }
        return new Findings(
                agent.name(),
                agent.product(),
                files.size(),
                sessions.size(),
                List.copyOf(places.values()),
                agent.projectFiles().stream()
                        .map(file -> file.path().toString())
                        .toList(),
                agent instanceof WebAgent);
    }

    private static Place place(Path root, List<Path> files, List<Session> sessions, Redactor redactor) {
        // Compared as text, since a path from another machine's backup may not be valid here.
        String prefix = FilePaths.text(root) + File.separator;
        return new Place(
                redactor.line(root.toString()),
                Files.exists(root),
                (int) files.stream().filter(file -> file.startsWith(root)).count(),
                (int) sessions.stream()
                        .filter(session -> paths(session).anyMatch(path -> (path + File.separator).startsWith(prefix)))
                        .count());
    }

    private static Stream<String> paths(Session session) {
        return session.sources().stream().map(checkpoint -> checkpoint.source().path());
    }
}
