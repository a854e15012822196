package dev.precedent.core.feature.audit;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.text.Span;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where a reply states that the tests pass. */
final class TestClaims {
    private static final Pattern CLAIM = Pattern.compile(
            "(?i)(?:\\ball (?:of )?(?:the )?(?:[\\d,]++ )?(?:(?:unit|existing|integration) )?(?:tests|specs)|(?:^|\\bthe |\\band |, )\\W{0,4}tests|\\b(?:the|full|whole|entire) (?:test )?suite|\\bevery test)"
                    + " (?:(?:are|is|now|still|all|have) ){0,3}(?:pass(?:es|ed|ing)?|green)\\b");

    /** Before the claim, these make it a wish, a condition or a denial. */
    private static final Pattern UNSURE = Pattern.compile(
            "(?i)\\b(?:until|once|whether|unless|should|must|will|would|need|needs|ensure|sure|verify|confirm|want|goal|so that|let me)\\b|^\\W*(?:if|when|check|make|get)\\b"
                    + "|(?:\\b(?:not|never|if|when|before|check|make|get)|n['’]t)(?: (?!and )\\S+){0,2} ?$");

    /** Anywhere in the claim's sentence, these admit a failure. */
    private static final Pattern QUALIFIED = Pattern.compile(
            "(?i)\\?|\\b(?:except|but|apart from|other than|aside from)\\b|(?<!\\b(?:0|no|zero) )\\b(?:fail\\w*|pre-?existing)");

    private TestClaims() {}

    /** Returns the first sentence with such a claim, ignoring code and quotations. */
    static Optional<Span> find(String text) {
        Matcher sentences = Pattern.compile("(?s)```.*?```|(?m:^>[^\\n]*+)|((?:[^.!?\\n]++|[.!?](?=[^\\s*]))++[.!?]?)")
                .matcher(text);
        while (sentences.find()) {
            String sentence = requireNonNullElse(sentences.group(1), "");
            Matcher claim = CLAIM.matcher(sentence);
            if (claim.find()
                    && !UNSURE.matcher(sentence.substring(0, claim.start())).find()
                    && !QUALIFIED.matcher(sentence).find()
                    && !sentence.substring(0, claim.start()).matches("(?s).*[\"“`]")) {
                return Optional.of(new Span(sentences.start(), sentences.end()));
            }
        }
        return Optional.empty();
    }
}
