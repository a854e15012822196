package dev.precedent.indexer.team.cluster;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.text.Tokenizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Collects the searchable fields of a document.
 *
 * <p>Text is split here, so that the cluster needs no plug-in to hold the same terms as the store. A space ends a position, and a bar separates the terms that share one.
 */
public final class DocumentTerms {
    private static final Pattern SEPARATORS = Pattern.compile("[|\\p{javaWhitespace}]");

    private final Map<String, List<Object>> values = new TreeMap<>();

    public DocumentTerms keyword(String field, String value) {
        return add(field, Schema.keyword(value));
    }

    public DocumentTerms number(String field, long value) {
        return add(field, value);
    }

    public DocumentTerms text(String field, String text) {
        StringBuilder terms = new StringBuilder();
        for (Tokenizer words = new Tokenizer().reset(text); words.next(); ) {
            terms.append(words.kind() == Tokenizer.Kind.WORD ? ' ' : '|').append(escaped(words.term()));
        }
        return add(field, terms.toString());
    }

    private DocumentTerms add(String field, Object value) {
        values.computeIfAbsent(field.substring(Fields.TERMS.length()), name -> new ArrayList<>())
                .add(value);
        return this;
    }

    public Map<String, List<Object>> values() {
        return values;
    }

    /** One position of a query, which any of the terms may take. */
    public static String position(Collection<String> terms) {
        return terms.stream().map(DocumentTerms::escaped).collect(joining("|"));
    }

    /** A ligature can be normalised to several words. */
    public static String escaped(String term) {
        return SEPARATORS.matcher(term).replaceAll("_");
    }
}
