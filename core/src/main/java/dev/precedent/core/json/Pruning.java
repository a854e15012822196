package dev.precedent.core.json;

import java.util.HashMap;
import java.util.Map;

/** The fields of a record that need not be decoded. Most of a transcript's bytes are in such fields. */
public final class Pruning {
    public static final Pruning NONE = new Pruning();
    static final Pruning ALL = new Pruning();

    private final Map<String, Pruning> children = new HashMap<>();

    /** Whether it leaves out the fields that it does not name. */
    private boolean closed;

    private Pruning() {}

    /** Each path is field names with dots between them. Arrays on the way are passed through. */
    public static Pruning of(String... paths) {
        Pruning root = new Pruning();
        for (String path : paths) {
            Pruning node = root;
            String[] names = path.split("\\.", -1);
            for (int i = 0; i < names.length - 1; i++) {
                node = node.children.computeIfAbsent(names[i], name -> new Pruning());
            }
            node.children.put(names[names.length - 1], ALL);
        }
        return root;
    }

    /** Leaves out all of a top-level field but the named parts. Only for setting up a constant. */
    public Pruning keepingOnly(String field, String... parts) {
        Pruning node = new Pruning();
        node.closed = true;
        for (String part : parts) {
            node.children.put(part, NONE);
        }
        children.put(field, node);
        return this;
    }

    Pruning child(String name) {
        return children.getOrDefault(name, closed ? ALL : NONE);
    }
}
