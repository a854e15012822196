package dev.precedent.core.text.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.model.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReaderTest {
    private final JsonReader reader = new JsonReader();

    @Test
    void aDocumentIsWrittenBackWithItsOrderAndExactNumbers() {
        String text = json("{'z':[1,0.10,12345678901234567890],'a':{'b':null,'c':true},'é':'x\\ny'}");
        assertThat(JsonReader.parse("\uFEFF " + text + "\n").orElseThrow()).hasToString(text);
    }

    @Test
    void aMissingOrMistypedFieldIsEmpty() {
        Json record = JsonReader.parse(json("{'text':'7','none':null}")).orElseThrow();
        assertThat(record.get("none").exists()).isFalse();
        assertThat(record.get("absent").text("deeper")).isEmpty();
        assertThat(record.number("text")).isZero();
        assertThat(record.get("text").items()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "42", "{'a':", "[1,", "{} tail", "{}{}"})
    void anythingButOneObjectOrArrayIsRefused(String text) {
        assertThat(JsonReader.parse(json(text))).isEmpty();
    }

    @Test
    void nestingIsAcceptedUpToTheLimit() {
        String deepest = "[".repeat(Limits.NESTING) + "]".repeat(Limits.NESTING);
        assertThat(JsonReader.parse(deepest)).isPresent();
        assertThat(JsonReader.parse("[" + deepest + "]")).isEmpty();
    }

    @Test
    void offsetsCountBytesFromTheStartOfTheArray() {
        String text = "é".repeat(128);
        byte[] bytes =
                json("xx{'a':'" + text + "','b':'" + "y".repeat(127) + "'}{}").getBytes(UTF_8);
        reader.first(bytes, 2, bytes.length, SkippedFields.NONE);
        assertThat(reader.longStrings()).containsExactly(new JsonReader.LongString(text, 7, 258));
        assertThat(reader.end()).isEqualTo(bytes.length - 2);
    }

    @Test
    void skippedFieldsAreLeftOut() {
        byte[] bytes = json("{'a':[{'b':[1],'c':2}],'b':3,'d':{'e':4,'f':5}}").getBytes(UTF_8);
        assertThat(reader.first(bytes, 0, bytes.length, SkippedFields.of("a.b").keepingOnly("d", "f")))
                .hasToString(json("{'a':[{'c':2}],'b':3,'d':{'f':5}}"));
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
