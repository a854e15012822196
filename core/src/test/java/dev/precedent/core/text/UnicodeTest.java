package dev.precedent.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UnicodeTest {
    @Test
    void aTextThatFitsIsNotCutForTheWhiteSpaceAfterIt() {
        assertThat(Unicode.abbreviate(" make\n  test\r\n", 9)).isEqualTo("make test");
    }

    @Test
    void aLongerTextEndsInAnEllipsis() {
        assertThat(Unicode.abbreviate("make test all", 9)).isEqualTo("make tes…");
        assertThat(Unicode.abbreviate("make tests", 6)).isEqualTo("make…");
    }
}
