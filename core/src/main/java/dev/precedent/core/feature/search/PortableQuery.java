package dev.precedent.core.feature.search;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.Vocabulary;
import dev.precedent.core.feature.search.ranking.Intent;
import dev.precedent.core.index.schema.Schema;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;

/**
 * The Lucene queries of a search or a trail, built for any index with the same fields and terms.
 *
 * @param variants the first that has a match counts
 * @param wanted how many hits this page and those before it hold
 * @param nearby the flag of the entries that are candidates if they lie next to a good message
 */
public record PortableQuery(
        List<ForField> variants, List<Word> words, SearchRequest.Order order, int wanted, Optional<String> nearby) {
    /** Builds a query for a text field. */
    public interface ForField {
        Query apply(String field);
    }

    /** A word or a phrase. It is {@code plain} if it is one unquoted word, which may be misspelt or unfinished. */
    public record Word(ForField query, Optional<String> plain) {}

    /** The terms that its words are scored by. */
    public Set<String> terms() {
        Set<Term> terms = new HashSet<>();
        variants.forEach(variant -> variant.apply(Schema.CONVERSATION).visit(QueryVisitor.termCollector(terms)));
        return terms.stream()
                .filter(term -> term.field().equals(Schema.CONVERSATION))
                .map(Term::text)
                .collect(toSet());
    }

    public static PortableQuery ofSearch(SearchRequest request) throws IOException {
        ParsedQuery parsed = request.parse(Vocabulary.unknown());
        return of(
                request,
                parsed,
                QueryVariant.of(request, parsed),
                CandidateCollector.flagOfNeighbours(Intent.of(parsed)));
    }

    public static PortableQuery ofTrail(SearchRequest request) throws IOException {
        ParsedQuery parsed = request.parse(Vocabulary.unknown());
        return of(
                request,
                parsed,
                List.of(
                        QueryVariant.exact(request, parsed),
                        QueryVariant.of(request, parsed).getLast()),
                Optional.empty());
    }

    private static PortableQuery of(
            SearchRequest request, ParsedQuery parsed, List<QueryVariant> variants, Optional<String> nearby) {
        return new PortableQuery(
                variants.stream()
                        .<ForField>map(variant -> variant.query()::apply)
                        .toList(),
                parsed.queryTerms().stream()
                        .map(term -> new Word(term::toQuery, term.plainWord()))
                        .toList(),
                request.effectiveOrder(),
                (int) Math.min(Integer.MAX_VALUE, new SearchCursor(request).wanted()),
                nearby);
    }
}
