package dev.precedent.core.feature.search.query;

import dev.precedent.core.index.Queries;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;

/** Builds queries for {@code prefix*}. Every term with the prefix matches, not only the most frequent. */
final class PrefixQueries {

    private PrefixQueries() {}

    static Query query(String field, List<TermPosition> positions, Vocabulary vocabulary) {
        List<Query> prefixes = new ArrayList<>();
        for (String spelling : positions.getLast().spellings().keySet()) {
            prefixes.add(
                    positions.size() == 1
                            ? new PrefixQuery(new Term(field, spelling))
                            : new PhrasePrefix(field, positions, spelling));
        }
        if (positions.size() > 1) {
            return Queries.any(prefixes);
        }
        // The full expansion has a constant score, so up to 32 of its terms supply the score.
        Term prefix = new Term(field, positions.getLast().word());
        Query scored = new PrefixQuery(prefix, new MultiTermQuery.TopTermsBlendedFreqScoringRewrite(32));
        return Queries.preferring(vocabulary.cached(Queries.any(prefixes)), List.of(vocabulary.rewritten(scored)));
    }
}
