package dev.precedent.core.agent.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.RowAdapter;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonArrayReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Streams the conversations of an export, from its JSON file or from the ZIP file that holds it. */
abstract class ExportAdapter extends RowAdapter {
    private static final Pattern CONVERSATIONS = Pattern.compile("(?:.*/)?conversations(?:-\\d+)?\\.json");
    private static final int SAMPLE_BYTES = 1 << 20;

    private final String[] fields;

    /** @param fields those that tell this site's conversations from the other's */
    ExportAdapter(String agent, String... fields) {
        super(agent, "conversation");
        this.fields = fields;
    }

    abstract String idOf(Json conversation);

    /** Adds the messages in order. */
    abstract void add(SourceName source, Json conversation, RecordSink sink);

    @Override
    public SourceName identify(Path file) {
        return container();
    }

    @Override
    protected boolean recognises(Sample sample) {
        if (!isZip(sample.file())) {
            return sample.hasFields(fields);
        }
        try (ZipFile zip = new ZipFile(sample.file().toFile())) {
            List<? extends ZipEntry> parts = parts(zip);
            return !parts.isEmpty()
                    && new Sample(
                                    sample.file(),
                                    new String(
                                            zip.getInputStream(parts.getFirst()).readNBytes(SAMPLE_BYTES), UTF_8),
                                    List.of(),
                                    Map.of())
                            .hasFields(fields);
        } catch (IOException notAnExport) {
            return false;
        }
    }

    private static boolean isZip(Path file) {
        return FileNames.name(file, 0).toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    private static List<? extends ZipEntry> parts(ZipFile zip) {
        return zip.stream()
                .filter(entry -> CONVERSATIONS.matcher(entry.getName()).matches())
                .toList();
    }

    /** In a ZIP file, an offset counts through its parts in turn. */
    @Override
    public void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        if (!isZip(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                extract(in, 0, sink);
            }
            return;
        }
        try (ZipFile zip = new ZipFile(file.toFile())) {
            long start = 0;
            for (ZipEntry part : parts(zip)) {
                if (sink.resumeOffset() < start + part.getSize() && !extract(zip.getInputStream(part), start, sink)) {
                    return;
                }
                start += part.getSize();
            }
        }
    }

    /** Returns whether it reached the end. */
    private boolean extract(InputStream in, long start, RecordSink sink) throws IOException {
        try (JsonArrayReader conversations = new JsonArrayReader(in, Math.max(0, sink.resumeOffset() - start))) {
            while (!sink.stopIfFull(start + conversations.offset())) {
                Json conversation = conversations.next();
                if (conversation == null) {
                    return true;
                }
                String id = idOf(conversation);
                add(
                        source(id.isEmpty() ? Long.toHexString(Hashes.of(conversation.toString())) : id),
                        conversation,
                        sink);
            }
            return false;
        }
    }
}
