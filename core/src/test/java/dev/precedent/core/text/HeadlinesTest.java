package dev.precedent.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeadlinesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Fix https://github.com/acme/shop/issues/1104.                  | Fix shop#1104.
        (https://github.com/acme/shop/pull/7/files#diff-1) is red      | (shop#7) is red
        https://gitlab.example/a/b/shop/-/merge_requests/3             | shop!3
        why https://github.com/acme/shop/commit/0123456789abcdef       | why shop@0123456
        do https://acme.atlassian.net/browse/PAY-12?focus=1            | do PAY-12
        read https://www.example.org/a/b/retries.html?utm=1, then stop | read example.org/…/retries.html, then stop
        <task>Review the diff</task>                                   | Review the diff
        [[ ## user_query ## ]] Add **two** tests                       | Add two tests
        [Image #1] see [the guide](https://example.org/guide)          | see the guide
        Use List<String> for src/**/*.java                             | Use List<String> for src/**/*.java
        """)
    void shortensLinksAndDropsWrappers(String prompt, String headline) {
        assertThat(Headlines.of(prompt)).isEqualTo(headline);
    }

    @ParameterizedTest
    @CsvSource({
        "ok,true",
        "'Yes, please go ahead!',true",
        "2,true",
        "继续,true",
        "/clear,true",
        "/model opus,true",
        "ls,false",
        "ok now fix the login,false",
        "/review the cart,false"
    })
    void knowsPromptsThatSayNothing(String prompt, boolean expected) {
        assertThat(Headlines.saysNothing(prompt)).isEqualTo(expected);
    }
}
