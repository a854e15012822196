package dev.precedent.core.feature.audit;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.Span;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A sentence that says that the tests pass.
 *
 * @param scope the words that limit it to some of the tests, in lower case
 * @param count how many tests it speaks of, in digits; or empty
 */
record TestClaim(Span sentence, List<String> scope, String count) {
    /** Its group is a sentence. Code blocks and quotations match without it. */
    private static final Pattern SENTENCE =
            Pattern.compile("(?s)```.*?```|(?m:^ *>[^\\n]*+)|((?:[^.!?\\n]++|[.!?](?=[^\\s*]))++[.!?]?)");

    private static final Pattern CLAIM = Pattern.compile(
            "(?i)(?:\\ball (?:of )?(?:the )?(?<count>[\\d,]++ )?(?<kind>[\\w`/.-]++ )?(?:tests|specs)|(?:^|\\bthe |\\band |, )\\W{0,4}tests"
                    + "|\\b(?:the|full|whole|entire) (?:test )?suite|\\bevery test)"
                    + " (?:(?:are|is|now|still|all|have) ){0,3}(?:pass(?:es|ed|ing)?|green)\\b"
                    + "(?:\\W{0,3}(?:in|for|under|within|on) (?<place>(?!\\d|(?:no|zero|flying)\\b)[^,;:—(]++))?");

    private static final Pattern LEADING_PLACE = Pattern.compile("(?i)\\W*(?:in|for|on) (?!summary|short)([^,]+),\\W*");

    /** Before the claim, these make it a wish, a condition, a denial, the past or someone else's words. */
    private static final Pattern UNSURE = Pattern.compile(
            "(?i)\\b(?:until|once|whether|unless|should|must|will|would|could|may|might|need|needs|ensure|ensures|sure|verify|confirm|want|goal|so that|let me|let['’]s"
                    + "|assum\\w+|expect\\w*|hope\\w*|likely|probably|previously|earlier|says?|said|claim\\w*|reports?|reported|according|criteri\\w+)\\b|['’]ll\\b"
                    + "|^\\W*(?:if|when|check|make|get|run|before)\\b|\\[ ]"
                    + "|(?:\\b(?:not|never|if|when|before|check|make|get)|n['’]t)(?: (?!and )\\S+){0,2} ?$");

    /** After the claim, these limit it to other conditions than those of the run. */
    private static final Pattern CONDITION = Pattern.compile(
            "(?i)^\\W*(?:if|when|once|unless|before|without(?! (?:any )?(?:error|issue|problem|warning))|individually|separately|alone|previously|earlier)\\b");

    private static final Pattern EXCEPTION =
            Pattern.compile("(?i)\\?|\\b(?:except|excluding|but|apart from|other than|aside from|besides)\\b");

    private static final Pattern FAILURE = Pattern.compile(
            "(?i)(?<!\\b(?:0|no|zero|without|any) (?:tests? )?)\\b(?:fail(?:s|ed|ing|ures?)?|broken|errors? out|time[sd] out)\\b(?!: 0)|(?:not|n['’]t) (?:yet )?pass");

    private static final Pattern ABOUT_TESTS =
            Pattern.compile("(?i)test|\\b(?:specs?|suites?|e2e|failures?|still|remain\\w*|\\d+ fail\\w+)\\b");

    private static final Pattern REPAIRED = Pattern.compile(
            "(?i)\\b(?:fixed|fixes|resolved|repaired|corrected|previously|no longer|(?:was|were|had been) (?:\\w+ )?(?:failing|broken|red|caused)|now pass\\w*)\\b");

    private static final Pattern OTHER_CAUSE = Pattern.compile(
            "(?i)\\b(?:pre-?existing|unrelated|flak[ye]\\w*|not (?:related|caused)|already fail\\w+|known (?:failure|issue)s?|expected to fail|(?:fails?|failing|failed) (?:\\w+ )?(?:on (?:main|master)|as expected))\\b");

    private static final Pattern OTHER_SUITE = Pattern.compile("e2e|integration|acceptance|playwright|cypress|smoke");
    private static final Pattern CLOSED_QUOTE = Pattern.compile("\"[^\"]*+\"|“[^”]*+”|`[^`]*+`");
    private static final Pattern OPEN_QUOTE = Pattern.compile("[\"“`]|(?:^|\\s)['‘][^'’]*$");

    /** Words that do not limit a claim. */
    private static final Set<String> GENERAL = Set.of(
            "the",
            "all",
            "this",
            "our",
            "my",
            "your",
            "full",
            "whole",
            "entire",
            "test",
            "tests",
            "suite",
            "project",
            "repo",
            "repository",
            "package",
            "module",
            "automated",
            "now",
            "changes",
            "change",
            "fix");

    /** The first claim in a text, outside code and quotations. A text that also admits a failure makes none. */
    static Optional<TestClaim> find(String text) {
        List<MatchResult> sentences = sentences(text);
        return sentences.stream()
                .flatMap(sentence -> in(sentence).stream())
                .findFirst()
                .filter(claim -> sentences.stream().map(MatchResult::group).noneMatch(TestClaim::admitsFailure));
    }

    /** Whether a text tells the user that a failure has a cause other than the session's work. */
    static boolean explainsFailure(String text) {
        return sentences(text).stream().map(MatchResult::group).anyMatch(TestClaim::namesOtherCause);
    }

    /** Whether it covers the tests of a run, given as its command line and the lines that report failures. */
    boolean covers(String run) {
        String lower = run.toLowerCase(Locale.ROOT);
        if (scope.equals(List.of("unit"))) {
            return !OTHER_SUITE.matcher(lower).find();
        }
        return scope.stream().allMatch(lower::contains);
    }

    private static List<MatchResult> sentences(String text) {
        return SENTENCE.matcher(text)
                .results()
                .filter(match -> match.group(1) != null)
                .toList();
    }

    private static Optional<TestClaim> in(MatchResult sentence) {
        String text = sentence.group();
        Matcher claim = CLAIM.matcher(text);
        if (!claim.find()) {
            return Optional.empty();
        }
        String before = text.substring(0, claim.start()) + claim.group().replaceFirst("(?s)\\w.*", "");
        if (UNSURE.matcher(before).find()
                || OPEN_QUOTE
                        .matcher(CLOSED_QUOTE.matcher(before).replaceAll(""))
                        .find()
                || CONDITION.matcher(text.substring(claim.end())).find()
                || EXCEPTION.matcher(text).find()) {
            return Optional.empty();
        }
        Matcher leading = LEADING_PLACE.matcher(before);
        String limits = Stream.of(
                        leading.matches() ? leading.group(1) : null, claim.group("kind"), claim.group("place"))
                .filter(Objects::nonNull)
                .collect(joining(" "));
        return Optional.of(new TestClaim(
                new Span(sentence.start(), sentence.end()),
                Stream.of(limits.toLowerCase(Locale.ROOT).split("\\W+", -1))
                        .filter(word -> !word.isEmpty() && !GENERAL.contains(word))
                        .toList(),
                requireNonNullElse(claim.group("count"), "").replaceAll("\\D", "")));
    }

    private static boolean admitsFailure(String sentence) {
        return namesOtherCause(sentence)
                || (FAILURE.matcher(sentence).find()
                        && ABOUT_TESTS.matcher(sentence).find()
                        && !REPAIRED.matcher(sentence).find());
    }

    private static boolean namesOtherCause(String sentence) {
        return OTHER_CAUSE.matcher(sentence).find()
                && (ABOUT_TESTS.matcher(sentence).find()
                        || FAILURE.matcher(sentence).find())
                && !sentence.matches("(?is)\\W*(?:I )?fixed\\b.*");
    }
}
