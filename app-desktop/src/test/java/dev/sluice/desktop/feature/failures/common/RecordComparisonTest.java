package dev.sluice.desktop.feature.failures.common;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.json.JsonDiff;
import dev.sluice.domain.json.Json;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordComparisonTest {
    @Test
    void countsEachKindOfDifference() {
        JsonNode before = json("{'a': '1', 'b': {'c': 2, 'd': 3}, 'list': [1]}");
        JsonNode after = json("{'a': 1, 'b': {'c': 2}, 'list': [1, 2], 'e': null}");

        assertThat(RecordComparison.summary(JsonDiff.between(before, after)))
                .isEqualTo("1 changed, 2 added, 1 removed");
        assertThat(RecordComparison.summary(JsonDiff.between(before, before))).isEqualTo("No differences");
    }

    @Test
    void seesADifferenceInTheLastDigitOfALongNumber() {
        assertThat(RecordComparison.summary(JsonDiff.between(
                        json("{'n': 0.12345678901234567890123}"), json("{'n': 0.12345678901234567890124}"))))
                .isEqualTo("1 changed");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"close|/close", "a.b|/a.b", "$.a.b[2]|/a/b/2", "$['x/y~z']|/x~1y~0z", "$.a[|"})
    void findsTheFailedFieldByItsKey(String field, String pointer) {
        assertThat(RecordComparison.pointer(field)).isEqualTo(Optional.ofNullable(pointer));
    }

    private static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"'), JsonNode.class);
    }
}
