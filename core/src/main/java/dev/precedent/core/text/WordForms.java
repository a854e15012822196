package dev.precedent.core.text;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Expands an English word to its irregular forms and to the regular ones with the same Snowball stem. */
public final class WordForms {
    private static final List<String> ENDINGS = List.of(
            "", "s", "e", "es", "ed", "ing", "ings", "y", "ly", "er", "ers", "or", "ors", "al", "ally", "ion", "ions",
            "ation", "ations", "ate", "ated", "ates", "ating", "ator", "ment", "ments", "ement", "ness", "ity", "ities",
            "able", "ability", "ive", "ively", "ful", "ence", "ency", "encies", "ent", "ance", "ant", "ic", "ical",
            "ize", "ized", "izes", "izing", "ization", "ous", "ely");

    /** Ambiguous forms, such as "left" and "saw", are left out. */
    private static final String IRREGULAR = " begin,began,begun break,broke,broken bring,brought build,built buy,bought"
            + " catch,caught child,children choose,chose,chosen,choice come,came decide,decision draw,drew,drawn"
            + " drive,drove,driven eat,ate,eaten fail,failure fall,fell,fallen feel,felt find,found fly,flew,flown"
            + " forget,forgot,forgotten freeze,froze,frozen give,gave,given go,went,gone grow,grew,grown"
            + " hide,hid,hidden hold,held index,indices keep,kept know,knew,known lose,lost make,made mean,meant"
            + " meet,met pay,paid person,people rebuild,rebuilt rewrite,rewrote,rewritten run,ran say,said see,seen"
            + " sell,sold send,sent show,shown sleep,slept speak,spoke,spoken spend,spent stick,stuck take,took,taken"
            + " teach,taught tell,told think,thought throw,threw,thrown understand,understood undo,undid,undone"
            + " win,won write,wrote,written ";

    private WordForms() {}

    /** The forms of a lower-case word, including itself. Many are not real words. */
    public static Set<String> of(String word) {
        Set<String> forms = new LinkedHashSet<>();
        forms.add(word);
        if (word.length() < 2 || word.length() > 24 || !isPlainLetters(word)) {
            return forms;
        }
        EnglishStemmer stemmer = new EnglishStemmer();
        addRegular(word, stemmer, forms);
        for (String form : List.copyOf(forms)) {
            List<String> family = irregularFamily(form);
            if (!family.isEmpty()) {
                forms.addAll(family);
                addRegular(family.getFirst(), stemmer, forms);
                break;
            }
        }
        return forms;
    }

    private static void addRegular(String word, EnglishStemmer stemmer, Set<String> forms) {
        String stem = stem(word, stemmer);
        if (stem.length() < 3) {
            return;
        }
        char last = stem.charAt(stem.length() - 1);
        String shorter = stem.substring(0, stem.length() - 1);
        List<String> candidates = new ArrayList<>(List.of(stem + last + "ed", stem + last + "ing"));
        for (String ending : ENDINGS) {
            candidates.add(stem + ending);
        }
        if (last == 'e' || last == 'i') {
            for (String ending : last == 'e' ? List.of("ing", "ings") : List.of("y", "ying")) {
                candidates.add(shorter + ending);
            }
        }
        for (String candidate : candidates) {
            if (stem(candidate, stemmer).equals(stem)) {
                forms.add(candidate);
            }
        }
    }

    private static List<String> irregularFamily(String word) {
        for (int at = IRREGULAR.indexOf(word); at >= 0; at = IRREGULAR.indexOf(word, at + 1)) {
            if (!Character.isLetter(IRREGULAR.charAt(at - 1))
                    && !Character.isLetter(IRREGULAR.charAt(at + word.length()))) {
                return List.of(IRREGULAR
                        .substring(IRREGULAR.lastIndexOf(' ', at) + 1, IRREGULAR.indexOf(' ', at))
                        .split(",", -1));
            }
        }
        return List.of();
    }

    private static String stem(String word, EnglishStemmer stemmer) {
        stemmer.setCurrent(word);
        stemmer.stem();
        return stemmer.getCurrent();
    }

    private static boolean isPlainLetters(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.charAt(i) < 'a' || word.charAt(i) > 'z') {
                return false;
            }
        }
        return true;
    }
}
