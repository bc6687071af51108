package dev.sluice.desktop.feature.failures.repair;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.form.StepSummary;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.ValueCount;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepairSuggestionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INVALID_VALUE       | "n/a"                     | Replace a value (field close, replace "n/a", with no value)
            INVALID_VALUE       | -1                        | Replace a value (field close, replace -1, with no value)
            INVALID_VALUE       | "-1.5"                    | Replace a value (field close, replace "-1.5", with no value)
            INVALID_VALUE       | "buy "                    | Trim spaces (field close)
            INVALID_VALUE       | "1.234,50"                | Convert to a type (field close, type decimal, written as 1.234,5)
            INVALID_VALUE       | "03/04/2026";"25/04/2026" | Convert to a type (field close, type date, written as dmy)
            INCOMPARABLE_VALUES | "12"                      | Convert to a type (field close, type decimal)
            """)
    void suggestsAStepThatFitsTheValues(String type, String values, String step) {
        assertThat(suggest(type, Json.object(), values.split(";", -1))).contains(step);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"03/04/2026\"", "\"1,234\""})
    void neitherGuessesNorDropsAValueThatCanBeReadInTwoWays(String value) {
        assertThat(suggest("INVALID_VALUE", Json.object(), value))
                .get()
                .asString()
                .startsWith("Convert to a type")
                .doesNotContain("written as");
    }

    @Test
    void renamesAFieldThatIsOnlySpeltDifferentlyAndElseAsksForADefault() {
        assertThat(suggest("MISSING_VALUE", Json.object().put("Close ", 1)))
                .contains("Rename a field (field Close , new name close)");
        assertThat(suggest("MISSING_VALUE", Json.object().put("open", 1)))
                .contains("Fill an empty field (field close)");
    }

    @Test
    void suggestsNothingFromATruncatedValue() {
        assertThat(suggest("INVALID_VALUE", Json.object(), "\"a long te…")).isEmpty();
    }

    private static Optional<String> suggest(String type, JsonNode sample, String... values) {
        List<ValueCount> counts =
                Stream.of(values).map(value -> new ValueCount(value, 1)).toList();
        var cause = new Cause(
                "id",
                "",
                Stage.SCHEMA,
                "schema",
                type,
                "close",
                1,
                Instant.EPOCH,
                Instant.EPOCH,
                List.of(),
                counts,
                null);
        return RepairSuggestion.of(cause, sample)
                .map(step -> StepSummary.of(Json.array().add(step)));
    }
}
