package dev.precedent.cli.setup;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON document that may have comments. Edits replace ranges of its text. */
record JsonText(String text) {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    /**
     * A value's position in the text.
     *
     * @param tokens its tokens, for comparing values regardless of layout
     * @param members null unless it is an object
     * @param items empty unless it is an array
     */
    record Node(
            int nameStart,
            int start,
            int end,
            List<String> tokens,
            @Nullable SequencedMap<String, Node> members,
            List<Node> items) {
        Optional<Node> member(String name) {
            return Optional.ofNullable(members).map(all -> all.get(name));
        }
    }

    static JsonText orEmptyObject(String text) {
        return new JsonText(text.replace("\uFEFF", "").isBlank() ? text + "{}\n" : text);
    }

    /** Empty if the document is an object that holds nothing. */
    String textUnlessEmpty() {
        return text.matches("\\s*\\{\\s*}\\s*") ? "" : text;
    }

    /** The value at a path of names; null if there is none. */
    @Nullable
    Node find(List<String> path) {
        Node node = root();
        for (int depth = 0; depth < path.size() && node != null; depth++) {
            node = membersOf(node, path.subList(0, depth)).get(path.get(depth));
        }
        return node;
    }

    /**
     * Sets a member of the object at a path, creating the object if it is missing. A new member goes first, so that no
     * other line changes.
     */
    JsonText put(List<String> path, String name, String value) {
        Node object = find(path);
        if (object == null) {
            return put(path.subList(0, path.size() - 1), path.getLast(), "{}").put(path, name, value);
        }
        SequencedMap<String, Node> members = membersOf(object, path);
        Node old = members.get(name);
        if (old != null) {
            return set(old, value);
        }
        boolean oneLine = text.substring(object.start(), object.end()).indexOf('\n') < 0;
        String member = newlineAndIndent(path.size() + 1) + Json.of(name) + ": " + value;
        return replace(
                object.start() + 1,
                object.start() + 1,
                member + (!members.isEmpty() ? "," : oneLine ? newlineAndIndent(path.size()) : ""));
    }

    /** Replaces a string or an array of strings, unless only its layout differs. */
    JsonText set(Node old, String value) {
        return old.tokens().equals(new JsonText(value).root().tokens()) ? this : replace(old.start(), old.end(), value);
    }

    /** Adds a last item to the array at a path, creating the array if it is missing. */
    JsonText append(List<String> path, String value) {
        Node array = find(path);
        if (array == null) {
            return put(path.subList(0, path.size() - 1), path.getLast(), "[]").append(path, value);
        }
        if (text.charAt(array.start()) != '[') {
            throw new FileEdit.RefusedException("its " + String.join(".", path) + " is not a JSON array");
        }
        int end = text.substring(0, array.end() - 1).stripTrailing().length();
        String item = newlineAndIndent(path.size() + 1) + value;
        if (array.items().isEmpty()) {
            boolean oneLine = text.substring(end, array.end()).indexOf('\n') < 0;
            return replace(end, end, item + (oneLine ? newlineAndIndent(path.size()) : ""));
        }
        Node last = array.items().getLast();
        return commaAfter(last) >= 0
                ? replace(end, end, item + ",")
                : replace(end, end, item).replace(last.end(), last.end(), ",");
    }

    JsonText remove(List<String> path) {
        return remove(requireNonNull(find(path.subList(0, path.size() - 1))), requireNonNull(find(path)));
    }

    /** Removes a member or an item, the white space before it, and one adjacent comma. */
    JsonText remove(Node parent, Node child) {
        List<Node> children = parent.members() == null
                ? parent.items()
                : List.copyOf(parent.members().values());
        String before = text.substring(0, child.nameStart());
        int after = commaAfter(child);
        // A line break must stay where it ends a comment.
        boolean keepLineBreak = endsInComment(before)
                && !text.substring(Math.max(child.end(), after + 1)).matches("(?s)[ \\t]*\\R.*");
        int start = keepLineBreak ? child.nameStart() : before.stripTrailing().length();
        if (after >= 0) {
            return replace(after, after + 1, "").replace(start, child.end(), "");
        }
        JsonText without = replace(start, child.end(), "");
        int comma = children.size() == 1 ? -1 : commaAfter(children.get(children.size() - 2));
        return comma < 0 ? without : without.replace(comma, comma + 1, "");
    }

    /** Removes the object or array at a path if it holds nothing, not even a comment. */
    JsonText removeIfEmpty(List<String> path) {
        Node value = requireNonNull(find(path));
        return text.substring(value.start() + 1, value.end() - 1).isBlank() ? remove(path) : this;
    }

    private static boolean endsInComment(String before) {
        String code = before.stripTrailing();
        return code.substring(code.lastIndexOf('\n') + 1).contains("//");
    }

    private int commaAfter(Node member) {
        Matcher comma = Pattern.compile("(?s)(?:\\s++|//[^\\n]*+|(?>/\\*.*?\\*/))*+,")
                .matcher(text)
                .region(member.end(), text.length());
        return comma.lookingAt() ? comma.end() - 1 : -1;
    }

    private String newlineAndIndent(int depth) {
        Matcher indent = Pattern.compile("\\n([ \\t]+)\"").matcher(text);
        return FileEdit.newlineOf(text) + (indent.find() ? indent.group(1) : "  ").repeat(depth);
    }

    private JsonText replace(int from, int to, String replacement) {
        return new JsonText(text.substring(0, from) + replacement + text.substring(to));
    }

    private static SequencedMap<String, Node> membersOf(Node node, List<String> path) {
        if (node.members() == null) {
            throw new FileEdit.RefusedException(
                    (path.isEmpty() ? "it" : "its " + String.join(".", path)) + " is not a JSON object");
        }
        return node.members();
    }

    private Node root() {
        try (JsonParser parser =
                FACTORY.createParser(text.replace('\uFEFF', ' ').toCharArray())) {
            Node root = parser.nextToken() == null ? null : read(parser, 0);
            if (root == null || parser.nextToken() != null) {
                throw new FileEdit.RefusedException("it is not one JSON value");
            }
            return root;
        } catch (IOException e) {
            // Jackson's message may quote the file, which can hold secrets.
            String where = e instanceof JsonProcessingException json && json.getLocation() != null
                    ? " at line " + json.getLocation().getLineNr()
                    : "";
            throw new FileEdit.RefusedException("it is not valid JSON" + where);
        }
    }

    private static Node read(JsonParser parser, int from) throws IOException {
        int start = tokenStart(parser);
        JsonToken opening = parser.currentToken();
        List<String> tokens = new ArrayList<>(List.of(parser.getText()));
        SequencedMap<String, Node> members = opening == JsonToken.START_OBJECT ? new LinkedHashMap<>() : null;
        List<Node> items = new ArrayList<>();
        while (opening.isStructStart() && !parser.nextToken().isStructEnd()) {
            int at = tokenStart(parser);
            String name = members == null ? "" : parser.currentName();
            if (members != null) {
                parser.nextToken();
            }
            Node item = read(parser, at);
            if (members != null) {
                members.putLast(name, item);
            } else {
                items.add(item);
                tokens.addAll(item.tokens());
            }
        }
        return new Node(from, start, (int) parser.currentLocation().getCharOffset(), tokens, members, items);
    }

    private static int tokenStart(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }
}
