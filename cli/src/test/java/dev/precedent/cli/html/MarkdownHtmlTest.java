package dev.precedent.cli.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownHtmlTest {
    @Test
    void tablesCodeAndWebLinksAreRendered() {
        assertThat(
                        MarkdownHtml.of(
                                "# Plan\r\n\r\n| a | b |\r\n|---|--:|\r\n| `x<y` | 2 |\r\n\r\n```java\r\nint i;\r\n```\r\n[docs](https://site.example/?a=1&b=\"2\")"))
                .contains(
                        "<h3>Plan</h3>",
                        "<td><code>x&lt;y</code></td>",
                        "<td align=\"right\">2</td>",
                        "<code class=\"language-java\">int i;",
                        "<a href=\"https://site.example/?a=1&amp;b=&quot;2&quot;\" rel=\"noreferrer\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script>alert(1)</script>",
                "text <img src=x onerror=alert(1)>",
                "[a](javascript:alert(1))",
                "[a](&#106;avascript:alert(1))",
                "<javascript:alert(1)>",
                "[a][b]\n\n[b]: data:text/html,alert(1)",
                "![a](data:image/svg+xml,alert(1))",
                "[a](//site.example/alert(1))",
                "[a](#/alert(1))",
                "| <b onclick=alert(1)> |\n|---|"
            })
    void markupAndOtherAddressesStayText(String markdown) {
        assertThat(MarkdownHtml.of(markdown))
                .contains("alert(1)")
                .doesNotContainPattern("<(?!/?(?:p|span|small|details|summary|pre|table|thead|tr|th)>)");
    }

    @Test
    void noRecordedTextIsLost() {
        assertThat(MarkdownHtml.of("See __init__.py in C:\\Users\\me\\.ssh, **now**"))
                .isEqualTo("<p>See __init__.py in C:\\Users\\me\\.ssh, <strong>now</strong></p>\n");
        assertThat(MarkdownHtml.of("| a | b |\n|---|---|\n| `cat x | wc` | never |"))
                .contains("As recorded", "never");
        assertThat(MarkdownHtml.of("text\n\n[1]: https://site.example")).contains("site.example");
    }

    @Test
    void anImageIsOnlyLinked() {
        assertThat(MarkdownHtml.of("![plot](https://site.example/p.png)"))
                .contains(">image: plot</a>")
                .doesNotContain("<img");
    }

    @Test
    void deepNestingAndHugeTablesKeepTheirText() {
        for (String markdown : List.of(
                ">".repeat(50_000) + " end",
                "*a **b ".repeat(9000) + "end" + " b** a*".repeat(9000),
                "|a".repeat(3000) + "\n" + "|-".repeat(3000) + "\n" + "|x|\n".repeat(3000) + "end")) {
            assertThat(MarkdownHtml.of(markdown)).contains("end");
        }
    }
}
