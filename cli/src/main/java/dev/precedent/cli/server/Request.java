package dev.precedent.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A command as the launcher sends it: fields that each end in a NUL, with a count before each list. */
record Request(Path workingFolder, boolean terminal, Map<String, String> environment, List<String> arguments) {
    private static final int MOST_FIELDS = 100_000;

    static Request read(InputStream in) throws IOException {
        Path workingFolder = Path.of(field(in));
        boolean terminal = field(in).contains("1");
        Map<String, String> environment = new HashMap<>();
        for (String variable : list(in)) {
            int equals = variable.indexOf('=');
            environment.put(variable.substring(0, equals), variable.substring(equals + 1));
        }
        return new Request(workingFolder, terminal, environment, list(in));
    }

    private static List<String> list(InputStream in) throws IOException {
        List<String> items = new ArrayList<>();
        for (int left = Math.min(MOST_FIELDS, Integer.parseInt(field(in))); left > 0; left--) {
            items.add(field(in));
        }
        return items;
    }

    private static String field(InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int next = in.read(); next != 0; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the request was cut short");
            }
            bytes.write(next);
        }
        return bytes.toString(UTF_8);
    }
}
