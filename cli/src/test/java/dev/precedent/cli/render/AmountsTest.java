package dev.precedent.cli.render;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmountsTest {
    @ParameterizedTest
    @CsvSource({"999, 999 bytes", "1000, 1.0 kB", "999949, 999.9 kB", "999999, 1.0 MB", "1500000000, 1.5 GB"})
    void aSizeTakesTheUnitOfItsRoundedValue(long bytes, String text) {
        assertThat(Amounts.bytes(bytes)).isEqualTo(text);
    }
}
