package dev.sluice.domain.model.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.value.FormatNumber;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueStepsTest {
    private static final RecordContext CONTEXT = new RecordContext(
            Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m", Instant.EPOCH), Schema.NONE, Map.of());

    @ParameterizedTest
    @CsvSource(delimiterString = " :: ", quoteCharacter = '`', textBlock = """
            split "," 2 through=-1 | change_case upper :: a, b ,c         :: B ,C
            split "}}" -1                              :: a}}b            :: b
            take_characters 2 3                        :: 😀😁😂😃        :: 😁😂
            take_part capitalised separator=" "        :: HTTPServerError :: Server Error
            take_part number -1                        :: 3-4, at -1.5    :: -1.5
            take_name first                            :: Lee, Dr Ann B.  :: Ann
            take_number "."                            :: -$1,250.50      :: -1250.50
            take_number "."                            :: ($95.10)        :: -95.10
            take_number "."                            :: item-42         :: 42
            take_number "."                            :: 2 1/2 cups      :: 2.5
            take_number "."                            :: 12,50           :: fails
            take_number "."                            :: 1/0             :: fails
            round 50 down                              :: -1              :: -50
            round digits=2                             :: 0.04449         :: 0.044
            scale 2                                    :: 1,250           :: fails
            scale 2                                    :: 1e999999999     :: fails
            convert_notation roman decimal             :: IIX             :: fails
            convert_notation decimal binary            :: 1.5             :: fails
            format_number "#.##0,00"                   :: 1234567.891     :: 1.234.567,89
            format_number "0.0"                        :: -0.01           :: 0.0
            group_characters 3 "." right               :: 12 34567        :: 1.234.567
            count_parts characters                     :: 😀 a            :: 3
            take_quantity inch                         :: 5'11"           :: 71
            take_quantity celsius                      :: 98.6 °F         :: 37
            take_quantity kg                           :: 5 kg - 7 kg     :: fails
            take_quantity kg                           :: 1,5 kg          :: fails
            take_quantity kg                           :: 5 km            :: fails
            remainder 12                               :: -1              :: 11
            time_between minutes                       :: 23:30 to 0:15   :: 45
            time_between days                          :: 1/2/26 to 3/4/26 :: fails
            change_zone                                :: 1:15 am +05:30  :: 19:45:00
            change_zone                                :: 9:30 IST        :: fails
            change_zone "Europe/Berlin"                :: 9:30 UTC        :: fails
            rewrite_time "e i"                         :: 2026-03-15      :: 7 Weekend
            rewrite_time epochSeconds                  :: 2 Jan 1970      :: 86400
            rewrite_time yyyy-MM-dd                    :: 2026-02-30      :: fails
            rewrite_time yyyy-MM-dd                    :: 3 March         :: fails
            rewrite_time yyyy-MM-dd                    :: 25/3/49         :: 2049-03-25
            rewrite_time HH:mm                         :: 12:05 a.m.      :: 00:05
            rewrite_time HH:mm                         :: 13:05 pm        :: fails
            rewrite_time "YYYY-'W'ww"                  :: 2027-01-03      :: 2026-W53
            rewrite_time "d MMM" add="1 month"         :: 31 Jan 2026     :: 28 Feb
            """)
    void aValuePassesThroughTheStepsOfItsPlace(String steps, String value, String result) {
        Step join = step("join", Json.object().put("key", "v").put("template", "{{v | " + steps + "}}"));
        ObjectNode record = Json.object().put("v", value);

        if (result.equals("fails")) {
            assertThatThrownBy(() -> join.apply(record, CONTEXT))
                    .isInstanceOf(ProblemException.class)
                    .hasMessageStartingWith("v is ");
        } else {
            join.apply(record, CONTEXT);
            assertThat(record.get("v").asText()).isEqualTo(result);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " :: ", quoteCharacter = '`', textBlock = """
            join          :: {"key": "a", "template": "{{b"}                       :: Each {{ needs a field
            join          :: {"key": "a", "template": "{{b | hash}}"}              :: There is no step for a template "hash"
            join          :: {"key": "a", "template": "{{b | split part=0}}"}      :: In split: Count from 1
            join          :: {"key": "a", "template": "{{b | tidy_spaces to=c}}"}  :: "to" is not known here
            split         :: {"key": "a"}                                          :: Say which part
            split         :: {"key": "a", "part": 1, "into": ["b"]}                :: and not both
            trim          :: {"keys": []}                                          :: Name at least one field
            tidy_spaces   :: {"keys": ["a"], "to": "b"}                            :: "to" is not known here
            rename_key    :: {"keys": ["a"], "to": "b"}                            :: "keys" is not known here
            scale         :: {"key": "a", "dividedBy": 0}                          :: above 0
            convert_unit  :: {"key": "a", "from": "kg", "into": "km"}              :: There is no unit of mass "km"
            format_number :: {"key": "a", "format": "two"}                         :: Write the format as
            rewrite_time  :: {"key": "a", "format": "YYYY-MM"}                     :: Write the year as yyyy
            rewrite_time  :: {"key": "a", "format": "HH z"}                        :: cannot have the letter z
            rewrite_time  :: {"key": "a", "format": "HH", "round": "0 hours"}      :: Round to one length
            """)
    void refusesParametersThatCannotWork(String function, String parameters, String complaint) {
        assertThatThrownBy(() -> step(function, Json.read(parameters, JsonNode.class)))
                .isInstanceOfSatisfying(
                        InvalidSpecException.class,
                        flawed ->
                                assertThat(flawed.flaws().getFirst().message()).contains(complaint));
    }

    @Test
    void formatsNumbersAsTheJdkDoes() {
        var random = new Random(3);
        for (String pattern : List.of("0", "#,##0.00", "000.0##", "#.00", "0.00E0", "0.###E00")) {
            var expected = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
            expected.setRoundingMode(RoundingMode.HALF_UP);
            var format = new FormatNumber(FormatNumber.Layout.parse(pattern).orElseThrow());
            for (int i = 0; i < 500; i++) {
                BigDecimal number = BigDecimal.valueOf(random.nextInt(100_000), random.nextInt(-4, 7));
                assertThat(format.apply(number.toString())).isEqualTo(expected.format(number));
            }
        }
    }

    @Test
    void aStepOverSeveralFieldsChangesNoneIfOneFails() {
        Step round = step("round", Json.read("{\"keys\": [\"a\", \"b\"]}", JsonNode.class));
        ObjectNode record = Json.object().put("a", "1.5").put("b", "many");

        assertThatThrownBy(() -> round.apply(record, CONTEXT)).hasMessageStartingWith("b is \"many\"");
        assertThat(record.get("a").asText()).isEqualTo("1.5");
    }

    @Test
    void noStepGrowsATextWithoutBound() {
        ObjectNode record = Json.object().put("a", "x".repeat(600_000));

        Stream.of(
                        step("join", Json.object().put("key", "a").put("template", "{{a}}{{a}}")),
                        step(
                                "replace_text",
                                Json.object().put("key", "a").put("find", "x").put("with", "xx")))
                .forEach(step -> assertThatThrownBy(() -> step.apply(record, CONTEXT))
                        .hasMessageContaining("a million characters"));
    }

    @Test
    void whatIsMadeFromAMaskedFieldIsSensitive() {
        List<Step> steps = Steps.parseRepair(Json.read("""
                [{"transformation_fn": "split", "transformation_params": {"key": "name", "into": ["first", "last"]}},
                 {"transformation_fn": "join", "transformation_params": {"key": "tag", "template": "{{last | tidy_spaces}}"}},
                 {"transformation_fn": "trim", "transformation_params": {"keys": ["name", "city"]}},
                 {"transformation_fn": "mask", "transformation_params": {"keys": ["name", "card"]}}]""", JsonNode.class));

        assertThat(SensitiveFields.NONE.with(List.of(), steps).keys())
                .map(FieldKey::toString)
                .containsExactlyInAnyOrder("name", "card", "first", "last", "tag");
    }

    private static Step step(String function, JsonNode parameters) {
        return Steps.parseRepair(Json.array()
                        .add(Json.object().put(Steps.FUNCTION, function).set(Steps.PARAMETERS, parameters)))
                .getFirst();
    }
}
