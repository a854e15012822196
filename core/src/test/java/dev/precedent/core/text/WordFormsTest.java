package dev.precedent.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordFormsTest {
    @ParameterizedTest
    @CsvSource({
        "retry,retries",
        "retries,retrying",
        "stopped,stop",
        "caching,cache",
        "chose,choose",
        "migration,migrated",
        "wrote,writes"
    })
    void formsOfAWordFindEachOther(String one, String other) {
        assertThat(WordForms.of(one)).contains(other);
        assertThat(WordForms.of(other)).contains(one);
    }

    @Test
    void unrelatedWordsAreNotForms() {
        assertThat(WordForms.of("new")).doesNotContain("news");
        assertThat(WordForms.of("us")).doesNotContain("use");
    }
}
