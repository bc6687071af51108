package dev.sluice.domain.read;

import static dev.sluice.domain.read.Reading.options;
import static dev.sluice.domain.read.Reading.schema;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFileTest {
    private static Reading read(String text) {
        return read(text, ReadPlan.PLAIN);
    }

    private static Reading read(String text, ReadPlan plan) {
        return Reading.of("a.json", text.replace('\'', '"'), plan);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'a':1},{'a':'}]'}]",
                "\uFEFF[\r\n {'a':1},\r\n {'a':'}]'},\r\n]\r\n",
                "{'a':1}\n\n{'a':'}]'}",
                "{'a':1}{'a':'}]'}",
                "{\n  'a': 1\n}\n{\n  'a': '}]'\n}\n",
                "[{'a':1}]\n[{'a':'}]'}]\n",
                "{'name':'export','count':2,'prices':[{'a':1},{'a':'}]'}],'next':null}",
                "{'data':[\n{'a':1},\n{'a':'}]'}\n]}",
                "{'id':7,'errors':[{'x':1}],'response':{'tags':['t'],'data':[{'a':1},{'a':'}]'}]}}"
            })
    void findsTheRecordsInEveryUsualArrangement(String text) {
        assertThat(read(text).clean()).containsExactly("{'a':1}", "{'a':'}]'}");
    }

    @Test
    void anObjectWithAnIdentityIsOneRecordUnlessTheSchemaSaysOtherwise() {
        String order = "{'id':1,'items':[{'sku':'a'}]}";

        assertThat(read(order).clean()).containsExactly(order);
        assertThat(read(order, schema("name: sku, type: string")).clean()).containsExactly("{'sku':'a'}");
        assertThat(read("{'who':'x','items':[{'sku':'a'}]}", schema("name: who, type: string"))
                        .clean())
                .containsExactly("{'who':'x','items':[{'sku':'a'}]}");
    }

    @Test
    void twoListsAreAmbiguousUntilOneIsChosen() {
        String text = "{'cats':[{'a':1}],'b.c':[{'a':2}]}";

        assertThat(read(text).doubt()).contains("$.cats, $['b.c']", "recordPath");
        assertThat(read(text, options("recordPath: \"$['b.c']\"")).clean()).containsExactly("{'a':2}");
        assertThat(read(text, options("recordPath: $")).clean()).containsExactly(text);
        assertThat(read(text, options("recordPath: $.dogs")).damage())
                .singleElement()
                .asString()
                .contains("$.dogs");
    }

    @Test
    void aSecondListBeyondTheSampleIsNotDroppedInSilence() {
        Reading reading = read("{'cats':[" + "{'a':'0123456789'},".repeat(60_000) + "{'a':1}],'dogs':[{'a':2}]}");

        assertThat(reading.damage()).singleElement().asString().contains("dogs");
    }

    @Test
    void emptyListsHoldNoRecords() {
        assertThat(read("[]").clean()).isEmpty();
        assertThat(read("{'count':0,'data':[]}").clean()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'a':oops}",
                "{'a':'no end}",
                "{'a':2",
                "{'a':[1,2}",
                "{'a':[1,2",
                "{'a':{'b':2}",
                "42",
                "[1]",
                "{'a':1,'a':2}",
                "{'a':1e9999999999}"
            })
    void aBrokenRecordCostsOnlyItself(String broken) {
        for (String text :
                List.of("[\n{'a':1},\n" + broken + ",\n{'a':3}\n]", "\n{'a':1}\n" + broken + "\n{'a':3}\n")) {
            Reading reading = read(text);

            assertThat(reading.records()).as(text).containsExactly("{'a':1}", "{'a':3}");
            assertThat(reading.lost()).singleElement().asString().startsWith("3: " + broken.replace('\'', '"'));
            assertThat(reading.damage()).isEmpty();
        }
    }

    @Test
    void aBrokenRecordOnOneLineWithTheOthersCostsOnlyItself() {
        assertThat(read("[{'a':1},{'a':,'b':{'c':1}},{'a':2,{'a':3}]").records())
                .containsExactly("{'a':1}", "{'a':3}");
    }

    @Test
    void whatLiesInsideABrokenRecordIsNotTakenForRecords() {
        Reading reading = read("[\n {\n  'items': [\n   {'n': 1,\n   {'n': 2}\n  ]\n },\n {\n  'items': []\n }\n]");

        assertThat(reading.records()).containsExactly("{'items':[]}");
        assertThat(reading.unreadable()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[{'a':1}", "[{'a':1},{'a':", "{'data':[{'a':1}]", "{'a':1}\n{'a':'x"})
    void aFileThatIsCutShortSaysSoAfterItsRows(String text) {
        Reading reading = read(text);

        assertThat(reading.records()).containsExactly("{'a':1}");
        assertThat(reading.damage()).singleElement().asString().contains("cut short");
    }

    @Test
    void numbersKeepEveryDigit() {
        assertThat(read("{'a':0.10000000000000000000010,'b':123456789012345678901234567890,'c':1e999999999}")
                        .clean())
                .containsExactly("{'a':0.10000000000000000000010,'b':123456789012345678901234567890,'c':1E+999999999}");
    }

    @Test
    void recordsPastALimitFailAlone() {
        String deep = "{'a':".repeat(100_000) + "1" + "}".repeat(100_000);
        String wide = "{'a':[" + "0,".repeat(2 * Limits.RECORD_VALUES) + "0]}";

        Reading reading = read("[" + deep + "," + wide + ",{'a':1}]");

        assertThat(reading.records()).containsExactly("{'a':1}");
        assertThat(reading.unreadable())
                .extracting(row -> row.problem().cause())
                .containsExactly(
                        "The record is nested more than 64 levels deep", "The record holds more than 500,000 values");
    }

    @Test
    void rereadsCorrectedText() {
        Layout layout = read("[{'a':}]").layout();

        assertThat(layout.reread("{\"a\":true}", 1))
                .isEqualTo(new Row.Parsed(1, Json.object().put("a", true)));
        assertThat(List.of("", "{}{}", "[]")).allMatch(text -> layout.reread(text, 1) instanceof Row.Unreadable);
    }
}
