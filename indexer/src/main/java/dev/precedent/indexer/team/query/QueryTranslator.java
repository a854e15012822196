package dev.precedent.indexer.team.query;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.search.query.PhrasePrefix;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.indexer.team.cluster.DocumentTerms;
import dev.precedent.indexer.team.cluster.Fields;
import dev.precedent.indexer.team.cluster.Where;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.RegexpQuery;
import org.apache.lucene.search.SynonymQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.search.WildcardQuery;
import org.opensearch.client.json.JsonData;
import org.opensearch.client.opensearch._types.FieldValue;
import org.opensearch.client.opensearch._types.query_dsl.BoolQuery;
import org.opensearch.client.opensearch._types.query_dsl.Query;
import org.opensearch.client.opensearch._types.query_dsl.RangeQuery;

/** Translates a Lucene query into the cluster's. Where that cannot be exact, it matches more, and never less. */
final class QueryTranslator {
    private static final int MAX_EXPANSIONS = 500;

    private QueryTranslator() {}

    static Query of(org.apache.lucene.search.Query query) {
        return of(query, false);
    }

    /** What is {@code negated} must match less, where it cannot be exact. */
    private static Query of(org.apache.lucene.search.Query query, boolean negated) {
        return switch (query) {
            case BooleanQuery clauses -> bool(clauses, negated);
            case BoostQuery boosted ->
                Query.of(one -> one.bool(
                        bool -> bool.must(of(boosted.getQuery(), negated)).boost(boosted.getBoost())));
            case ConstantScoreQuery constant ->
                Query.of(one -> one.constantScore(score -> score.filter(of(constant.getQuery(), negated))));
            case TermQuery term -> Where.is(field(term.getTerm()), text(term.getTerm()));
            case SynonymQuery synonyms ->
                synonyms.getTerms().isEmpty()
                        ? Where.nothing()
                        : Query.of(one -> one.match(match -> match.field(Fields.ofLocal(synonyms.getField()))
                                .query(FieldValue.of(position(synonyms.getTerms())))));
            case PhraseQuery parts
            when Arrays.stream(parts.getPositions()).distinct().count() < parts.getTerms().length ->
                negated
                        ? Where.nothing()
                        : Where.all(Stream.of(parts.getTerms())
                                .map(part -> Where.is(field(part), text(part)))
                                .toList());
            case PhraseQuery words ->
                phrase(Stream.of(words.getTerms()).map(List::of).toList(), words.getSlop());
            case MultiPhraseQuery words ->
                phrase(Stream.of(words.getTermArrays()).map(List::of).toList(), words.getSlop());
            case PhrasePrefix start ->
                negated ? phrasePrefix(start) : Where.any(List.of(phrasePrefix(start), apart(start)));
            case PrefixQuery prefix -> Where.startsWith(field(prefix.getPrefix()), text(prefix.getPrefix()));
            case WildcardQuery wildcard ->
                Query.of(one -> one.wildcard(pattern -> pattern.field(field(wildcard.getTerm()))
                        .value(wildcard.getTerm().text())));
            case RegexpQuery regexp ->
                Query.of(one -> one.regexp(pattern -> pattern.field(field(regexp.getRegexp()))
                        .value(regexp.getRegexp().text())));
            case FuzzyQuery fuzzy ->
                near(field(fuzzy.getTerm()), fuzzy.getTerm().text(), Integer.toString(fuzzy.getMaxEdits()));
            case TermRangeQuery range -> range(range);
            case MatchNoDocsQuery none -> Where.nothing();
            case MatchAllDocsQuery all -> Where.everything();
            default -> negated ? Where.nothing() : Where.everything();
        };
    }

    static Query near(String field, String word, String edits) {
        return Query.of(one ->
                one.fuzzy(fuzzy -> fuzzy.field(field).value(FieldValue.of(word)).fuzziness(edits)));
    }

    private static Query bool(BooleanQuery query, boolean negated) {
        BoolQuery.Builder bool = new BoolQuery.Builder();
        for (BooleanClause clause : query) {
            Query translated = of(clause.query(), negated != clause.isProhibited());
            bool = switch (clause.occur()) {
                case MUST -> bool.must(translated);
                case FILTER -> bool.filter(translated);
                case SHOULD -> bool.should(translated);
                case MUST_NOT -> bool.mustNot(translated);
            };
        }
        return query.clauses().stream().allMatch(BooleanClause::isProhibited)
                ? Where.nothing()
                : bool.build().toQuery();
    }

    private static Query phrase(List<List<Term>> positions, int slop) {
        String text = positions.stream().map(QueryTranslator::position).collect(joining(" "));
        return Query.of(one -> one.matchPhrase(phrase ->
                phrase.field(field(positions.getFirst().getFirst())).query(text).slop(slop)));
    }

    /** The words, and the prefix anywhere. This finds what {@link #phrasePrefix} misses, and scores lower. */
    private static Query apart(PhrasePrefix start) {
        String field = start.prefix().field();
        Query words = phrase(
                start.words().stream()
                        .map(spellings -> spellings.stream()
                                .map(word -> new Term(field, word))
                                .toList())
                        .toList(),
                0);
        return Where.all(List.of(words, Where.startsWith(field(start.prefix()), text(start.prefix()))));
    }

    /** The cluster tries only the first terms that have the prefix. */
    private static Query phrasePrefix(PhrasePrefix start) {
        String words = start.words().stream().map(DocumentTerms::position).collect(joining(" "));
        return Query.of(one -> one.matchPhrasePrefix(phrase -> phrase.field(field(start.prefix()))
                .query(words + " " + text(start.prefix()))
                .maxExpansions(MAX_EXPANSIONS)));
    }

    private static Query range(TermRangeQuery range) {
        RangeQuery.Builder ends = new RangeQuery.Builder().field(Fields.ofLocal(range.getField()));
        Optional.ofNullable(range.getLowerTerm())
                .map(end -> JsonData.of(end.utf8ToString()))
                .ifPresent(range.includesLower() ? ends::gte : ends::gt);
        Optional.ofNullable(range.getUpperTerm())
                .map(end -> JsonData.of(end.utf8ToString()))
                .ifPresent(range.includesUpper() ? ends::lte : ends::lt);
        return ends.build().toQuery();
    }

    private static String position(List<Term> terms) {
        return DocumentTerms.position(terms.stream().map(Term::text).toList());
    }

    private static String field(Term term) {
        return Fields.ofLocal(term.field());
    }

    private static String text(Term term) {
        return Schema.TEXTS.contains(term.field()) ? DocumentTerms.escaped(term.text()) : term.text();
    }
}
