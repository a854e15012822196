package dev.precedent.core.text.json;

import java.util.HashMap;
import java.util.Map;

/** Lists the fields of a record that the parser skips. They hold most of a transcript's bytes. */
public final class SkippedFields {
    public static final SkippedFields NONE = new SkippedFields();
    static final SkippedFields ALL = new SkippedFields();

    private final Map<String, SkippedFields> children = new HashMap<>();

    private boolean skipsOthers;

    private SkippedFields() {}

    /** A path is field names joined by dots. It applies to each item of an array on the way. */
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

    /** Skips all of a top-level field but the named parts. Mutates this object, so use it only to build a constant. */
    public SkippedFields keepingOnly(String field, String... parts) {
        SkippedFields node = new SkippedFields();
        node.skipsOthers = true;
        for (String part : parts) {
            node.children.put(part, NONE);
        }
        children.put(field, node);
        return this;
    }

    SkippedFields child(String name) {
        return children.getOrDefault(name, skipsOthers ? ALL : NONE);
    }
}
