package dev.precedent.core.text.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.text.Span;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContextLinesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "env:\n- value: ?\n  name: DB_PASSWORD\n- value: 8080",
                "4→  - value: '?'\r\n5→    name: API_TOKEN\r\n",
                "- name: DB_PASSWORD\n  value: ?\n",
                "- name: DB_PASSWORD\n\n\n  value: ?\n",
                "mysql \\\n  -h db \\\n  -u root \\\n  -p? shop"
            })
    void aSecretShownAloneIsMaskedAsInTheWholeText(String template) {
        String text = template.replace("?", "swordfish");
        Span secret = new Span(template.indexOf('?'), template.indexOf('?') + "swordfish".length());
        assertThat(Redactor.DEFAULT.redact(text)).doesNotContain("swordfish");
        assertThat(Redactor.DEFAULT.redactWithin(text, secret)).startsWith("[redacted:");
    }
}
