package dev.precedent.core.text.json;

import java.util.HashMap;
import java.util.Map;

/** The fields of a record that need not be decoded. Most of a transcript's bytes are in such fields. */
public final class SkippedFields {
    public static final SkippedFields NONE = new SkippedFields();
    static final SkippedFields ALL = new SkippedFields();

    private final Map<String, SkippedFields> children = new HashMap<>();

    /** Whether it leaves out the fields that it does not name. */
    private boolean closed;

    private SkippedFields() {}

    /** Each path is field names with dots between them. Arrays on the way are passed through. */
    public static SkippedFields of(String... paths) {
        SkippedFields root = new SkippedFields();
        for (String path : paths) {
            SkippedFields node = root;
            String[] names = path.split("\\.", -1);
            for (int i = 0; i < names.length - 1; i++) {
                node = node.children.computeIfAbsent(names[i], name -> new SkippedFields());
            }
            node.children.put(names[names.length - 1], ALL);
        }
        return root;
    }

    /** Leaves out all of a top-level field but the named parts. Only for setting up a constant. */
    public SkippedFields keepingOnly(String field, String... parts) {
        SkippedFields node = new SkippedFields();
        node.closed = true;
        for (String part : parts) {
            node.children.put(part, NONE);
        }
        children.put(field, node);
        return this;
    }

    SkippedFields child(String name) {
        return children.getOrDefault(name, closed ? ALL : NONE);
    }
}
