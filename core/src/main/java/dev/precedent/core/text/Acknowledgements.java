package dev.precedent.core.text;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognises prompts that mean nothing alone, such as a greeting, an approval or the number of an option. */
public final class Acknowledgements {
    private static final int MAX_LENGTH = 60;
    private static final Pattern SEPARATOR = Pattern.compile("[^\\p{L}\\p{M}\\p{N}']+");
    private static final Pattern OPTION = Pattern.compile("\\d{1,2}|[a-z]");

    private static final Set<String> WORDS = Set.of("""
        ok okay kk yes yeah yep yup sure no nope please pls thanks thank thx ty you hi hello hey there claude codex \
        gemini copilot go ahead on for do it that this so continue proceed resume carry keep going next again try \
        retry sounds looks good great fine nice perfect cool lgtm approve approved agree agreed confirm confirmed \
        right alright correct done all both option let's lets to me with and now then the plan implement \
        ja nein bitte danke weiter hallo mach oui non merci bonjour vas d'accord sí si gracias hola vale dale sigue \
        continúa adelante por favor sim obrigado olá continua grazie ciao да нет спасибо привет давай продолжай ок \
        好 好的 是 是的 可以 继续 繼續 谢谢 你好 はい いいえ お願いします 続けて 続けてください ありがとう こんにちは \
        네 예 응 좋아 계속 진행 진행해 고마워 안녕""".split(" ", -1));

    private Acknowledgements() {}

    public static boolean isBare(String prompt) {
        return prompt.length() <= MAX_LENGTH
                && SEPARATOR
                        .splitAsStream(prompt.toLowerCase(Locale.ROOT).replace('’', '\''))
                        .allMatch(word -> word.isEmpty()
                                || WORDS.contains(word)
                                || OPTION.matcher(word).matches());
    }
}
