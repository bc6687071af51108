package dev.sluice.domain.model.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.spec.Spec;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
    private static Schema schema(String field) throws MalformedJsonException {
        return Spec.read(Json.parseDocument("fields: [{name: v, type: " + field + "}]"), "A schema", Schema::parse);
    }

    private static ObjectNode record(String value) throws MalformedJsonException {
        return Json.object().set("v", Json.parse(value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            string                         | " 007 "                       | " 007 "
            string                         | 12.50                         | "12.50"
            string                         | ""                            | null
            int                            | " 42 "                        | 42
            int                            | "-9223372036854775808"        | -9223372036854775808
            int                            | 3.0                           | 3
            int                            | " "                           | null
            decimal                        | "0.10000000000000000000010"   | 0.10000000000000000000010
            decimal                        | ".5"                          | 0.5
            decimal, format: '1.234,5'     | "-1.234.567,80"               | -1234567.80
            decimal, format: '1.234,5'     | "1 234,5"                     | 1234.5
            decimal, format: '1.234,5'     | 1.234                         | 1.234
            decimal, format: '#,##0.00'    | "(1,234.50)"                  | -1234.50
            decimal, format: '#,##0.00'    | "12,34,567.5-"                | -1234567.5
            decimal, scale: 2              | "1.2500"                      | 1.2500
            time                           | "7:10 a.m."                   | "07:10:00"
            time                           | "12:05AM"                     | "00:05:00"
            time                           | "12 p. m."                    | "12:00:00"
            time                           | "07:10:05,250"                | "07:10:05.25"
            time, min: '9:00', max: 8 pm   | "19:10"                       | "19:10:00"
            double                         | "1.5e3"                       | 1500.0
            boolean                        | "YES"                         | true
            boolean                        | "Falsch"                      | false
            boolean                        | 1                             | true
            boolean, format: open/closed   | "Closed"                      | false
            date                           | "2024-02-29"                  | "2024-02-29"
            date                           | "2026/3/5"                    | "2026-03-05"
            date                           | 20260315                      | "2026-03-15"
            date                           | "15-Mar-26"                   | "2026-03-15"
            date                           | "Sunday, March 15th, 2026"    | "2026-03-15"
            date                           | "15. März 2026"               | "2026-03-15"
            date                           | "2026-03-15 00:00:00"         | "2026-03-15"
            date, format: ymd              | "26-03-15"                    | "2026-03-15"
            date, format: dd/MM/yyyy       | "03/04/2026"                  | "2026-04-03"
            date, format: dd/MM/yyyy       | "2026-03-04"                  | "2026-03-04"
            timestamp                      | "2026-03-15T10:30:00.25+01:00" | "2026-03-15T09:30:00.250Z"
            timestamp                      | "2026-03-15T09:30:00Z"        | "2026-03-15T09:30:00Z"
            timestamp                      | "2026-03-15 09:30"            | "2026-03-15T09:30:00Z"
            timestamp                      | "3/15/2026 12:05 AM"          | "2026-03-15T00:05:00Z"
            timestamp                      | "Sun, 15 Mar 2026 09:30:00 GMT" | "2026-03-15T09:30:00Z"
            timestamp                      | "2026-03-15T10:30+01:00[Europe/Paris]" | "2026-03-15T09:30:00Z"
            timestamp, format: epochMillis | 1773567000250                 | "2026-03-15T09:30:00.250Z"
            timestamp                      | "2026-02-11 18:04:09 EST"     | "2026-02-11T23:04:09Z"
            timestamp                      | "7/13/2026 6:04 PM PDT"       | "2026-07-14T01:04:00Z"
            timestamp                      | "13.07.2026 18:04 MESZ"       | "2026-07-13T16:04:00Z"
            timestamp                      | "2026-03-15 9:30 PMUTC"       | "2026-03-15T21:30:00Z"
            timestamp                      | "2026-07-11 18:04 (CEST)"     | "2026-07-11T16:04:00Z"
            timestamp                      | "2026-07-11 18:04 GMT+2"      | "2026-07-11T16:04:00Z"
            timestamp                      | "2026-07-11 18:04 UTC-3:30"   | "2026-07-11T21:34:00Z"
            timestamp                      | "2026-07-11 18:04:09 +0530 IST" | "2026-07-11T12:34:09Z"
            timestamp                      | "2026-07-11 18:04:09 -0030"   | "2026-07-11T18:34:09Z"
            timestamp                      | "2026-07-11 18:04:09+02"      | "2026-07-11T16:04:09Z"
            timestamp                      | "2026-07-11T18:04:09Z[UTC]"   | "2026-07-11T18:04:09Z"
            timestamp                      | "2026-07-11 18:04 Europe/Paris" | "2026-07-11T16:04:00Z"
            timestamp                      | "2026-07-11 06:04 America/Chicago" | "2026-07-11T11:04:00Z"
            timestamp                      | "2026-02-11T18:04[Europe/Paris]" | "2026-02-11T17:04:00Z"
            timestamp                      | "2026-10-25T02:30+01:00[Europe/Paris]" | "2026-10-25T01:30:00Z"
            timestamp                      | "Wed, 11 Feb 2026 18:04:09 -0500 (EST)" | "2026-02-11T23:04:09Z"
            timestamp                      | "Wed Feb  4 18:04:09 EST 2026" | "2026-02-04T23:04:09Z"
            timestamp                      | "Wed Feb 11 18:04:09 2026"    | "2026-02-11T18:04:09Z"
            timestamp                      | "Wed Feb 11 06:04:09 PM UTC 2026" | "2026-02-11T18:04:09Z"
            timestamp                      | "Wed Feb 11 18:04:09 +0100 2026" | "2026-02-11T17:04:09Z"
            timestamp                      | "Wed Feb 11 2026 18:04:09 GMT+0100 (Central European Standard Time)" | "2026-02-11T17:04:09Z"
            timestamp, format: yyyy-MM-dd HH:mm z | "2026-07-11 18:04 EST" | "2026-07-11T23:04:00Z"
            timestamp, format: yyyy-MM-dd HH:mm z | "2026-11-01 01:30 EST" | "2026-11-01T06:30:00Z"
            timestamp, format: yyyy-MM-dd HH:mm z | "2026-07-11 18:04 GMT+02:00" | "2026-07-11T16:04:00Z"
            timestamp, format: yyyy-MM-dd HH:mm z | "2026-07-11 18:04 Europe/Paris" | "2026-07-11T16:04:00Z"
            timestamp, format: serials=1900 | 46096.5                      | "2026-03-15T12:00:00Z"
            date, format: years=1950-2031  | "15/03/26"                    | "2026-03-15"
            date, format: dmy; years=1927-2026 | "21/09/47"                | "1947-09-21"
            decimal, format: '$1,234.5'    | "($1,095.10)"                 | -1095.10
            decimal, format: '1.234,5 €'   | "EUR 1.095,10"                | 1095.10
            decimal, format: percent=fraction | "17.5%"                    | 0.175
            decimal, format: percent=number | "17.5"                       | 17.5
            int                            | "1e3"                         | 1000
            int                            | "1.5E+3"                      | 1500
            int                            | "4.006381333931E+12"          | 4006381333931
            int                            | 1.773567E12                   | 1773567000000
            int, min: 1, max: 1            | "1"                           | 1
            decimal, oneOf: [1.5]          | "1.50"                        | 1.50
            string, pattern: '[A-Z]+'      | null                          | null
            """)
    void givesAValueItsType(String field, String given, String typed) throws MalformedJsonException {
        assertThat(schema(field).apply(record(given), Map.of()).get("v").toString())
                .isEqualTo(typed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            string                       | {}                     | is not text
            string, required: true       | ""                     | is required
            int                          | "1.5"                  | is not a whole number
            int                          | "9223372036854775808"  | is too large
            int                          | "1e999999999"          | is not a whole number
            decimal                      | "n/a"                  | is not a decimal
            decimal                      | 1e999999999            | is not a decimal
            decimal                      | "1,234"                | in plain form
            decimal, format: '1,234.5'   | "1,23"                 | in its column's format
            decimal, format: '1,234.5'   | "1,2345.6"             | is not a decimal
            decimal, scale: 2            | "1.005"                | more decimal places than the scale of 2
            time                         | "24:00"                | is not a time of day
            time                         | "13:10 pm"             | is not a time of day
            time                         | "7"                    | is not a time of day
            time                         | "07:10+02:00"          | is not a time of day
            time, max: '9:00'            | "09:00:00.5"           | above the maximum
            double                       | "1e999"                | is too large
            double                       | "NaN"                  | is not a number
            boolean                      | "maybe"                | is not true or false
            date                         | "2026-02-30"           | is not a date
            date                         | "03/04/2026"           | its day or its month first
            date                         | "2026-03-15T09:30:00Z" | has a time of day
            date, format: dd/MM/yyyy     | "31/04/2026"           | in the format dd/MM/yyyy
            timestamp                    | "2026-03-15T25:00:00Z" | is not a timestamp
            timestamp                    | "2026-03-15 09:30 CST" | several zones share
            timestamp                    | "2026-03-15 09:30 XYZT" | zone that is not known
            timestamp                    | "2026-03-15 09:30-5:00" | is not a timestamp
            timestamp                    | "2026-03-29 02:30 Europe/Paris" | its zone skips
            timestamp                    | "2026-10-25T02:30[Europe/Paris]" | its zone has twice
            timestamp, format: dd.MM.yyyy HH:mm z | "15.03.2026 09:30 IST" | several zones share
            timestamp, format: dd.MM.yyyy HH:mm VV | "25.10.2026 02:30 Europe/Paris" | its zone has twice
            date                         | "26/03/14"             | its day or its year first
            date                         | "21 Sep 49"            | two-digit year
            date                         | 46096                  | is not a date
            decimal                      | "$5"                   | names a currency
            decimal, format: '1,234.5'   | "$5"                   | names a currency
            decimal, format: '$1,234.5'  | "€5"                   | in another currency
            decimal                      | "5%"                   | has a percent sign
            int                          | "4.00638E+12"          | has lost digits
            int                          | "4E+12"                | has lost digits
            int                          | "7.35E+07"             | has lost digits
            int                          | 1.2345678901234568E+18 | has lost digits
            decimal, min: 0              | "-0.01"                | is below the minimum of 0
            date, max: 2026-01-01        | "2 Jan 2026"           | is above the maximum of 2026-01-01
            string, pattern: '[A-Z]+'    | "ABc"                  | does not match
            string, oneOf: [a, b]        | "c"                    | is not one of a, b
            """)
    void failsAValueWithTheReason(String field, String given, String reason) throws MalformedJsonException {
        Schema schema = schema(field);
        ObjectNode record = record(given);

        assertThatExceptionOfType(ProblemException.class)
                .isThrownBy(() -> schema.apply(record, Map.of()))
                .satisfies(e -> {
                    assertThat(e.problem().cause()).contains(reason);
                    assertThat(e.problem().field()).isEqualTo("v");
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            money                       | /fields/0/type
            date, format: YYYY-MM-DD    | /fields/0/format
            date, format: dd/mm/yyyy    | /fields/0/format
            decimal, format: german     | /fields/0/format
            decimal, format: '1.5%'     | /fields/0/format
            decimal, format: percent=x  | /fields/0/format
            date, format: dmy; years=19 | /fields/0/format
            string, format: email       | /fields/0/format
            string, pattern: '('        | /fields/0/pattern
            int, min: few               | /fields/0/min
            int, min: 2, max: 1         | /fields/0/max
            boolean, max: true          | /fields/0/max
            timestamp, min: ''          | /fields/0/min
            """)
    void refusesARuleThatCannotWork(String field, String path) {
        assertThatExceptionOfType(InvalidSpecException.class)
                .isThrownBy(() -> schema(field))
                .satisfies(e -> assertThat(e.flaws()).extracting(Flaw::path).containsExactly(path));
    }

    @Test
    void leavesTheRecordAndItsOtherFieldsAlone() throws MalformedJsonException {
        ObjectNode record = record("\"1\"").put("other", "2");

        assertThat(schema("int").apply(record, Map.of()).toString()).isEqualTo("{\"v\":1,\"other\":\"2\"}");
        assertThat(record.get("v").isTextual()).isTrue();
        assertThat(schema("int").apply(Json.object(), Map.of()).isEmpty()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            date    | dmy     | "21/09/47" | 2047-09-21
            date    | dmy     | "26/03/14" | 2014-03-26
            date    | mdy     | "3/4/50"   | 1950-03-04
            date    | ymd     | "26/03/14" | 2026-03-14
            decimal | 1,234.5 | "48.000"   | 48.000
            decimal | 1.234,5 | "48.000"   | 48000
            """)
    void aFormatThatAnEarlierReleaseStoredReadsAsItDid(String type, String code, String given, String typed)
            throws MalformedJsonException {
        assertThat(schema(type).apply(record(given), Map.of("v", code)).get("v").asText())
                .isEqualTo(typed);
    }

    @Test
    void theCurrentSchemaOverridesAStoredColumnFormat() throws MalformedJsonException {
        Map<String, String> dayFirst = Map.of("v", "dmy");

        assertThat(schema("date")
                        .apply(record("\"03/04/2026\""), dayFirst)
                        .get("v")
                        .asText())
                .isEqualTo("2026-04-03");
        assertThat(schema("date, format: mdy")
                        .apply(record("\"03/04/2026\""), dayFirst)
                        .get("v")
                        .asText())
                .isEqualTo("2026-03-04");
        assertThat(schema("int").apply(record("\"3\""), dayFirst).get("v").asLong())
                .isEqualTo(3);
    }
}
