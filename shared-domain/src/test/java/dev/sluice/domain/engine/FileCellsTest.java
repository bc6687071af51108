package dev.sluice.domain.engine;

import static dev.sluice.domain.engine.EngineFixtures.emitted;
import static dev.sluice.domain.engine.EngineFixtures.failed;
import static dev.sluice.domain.engine.EngineFixtures.json;
import static dev.sluice.domain.engine.EngineFixtures.pipeline;
import static dev.sluice.domain.engine.EngineFixtures.step;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.Metadata;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How filters and expressions read a file's text, beside the same text in an event. */
class FileCellsTest {
    /** Stored and read again, as a replay has it. */
    private static final Metadata FILE =
            Json.read(Json.text(SampleRecord.placeholderMetadata("1", Instant.EPOCH, "a.csv", 2L)), Metadata.class);

    private static final String ROW = """
            {'status': '200', 'close': '99', 'open': '100', 'same': ' 100.0', 'code': '007', 'seven': '7', 'power': '1e3',
             'blank': '', 'word': 'n/a', 'comma': '1,250', 'list': ['1', '2'], 'day': '2026-03-15',
             'zip': '10115', 'count': '7', 'euros': '1.250', 'at': '7:10 pm', 'ok': 'Y'}""";
    private static final String SCHEMA = """
            'schema': {'fields': [{'name': 'zip', 'type': 'string'}, {'name': 'count', 'type': 'int'},
              {'name': 'euros', 'type': 'decimal', 'format': '1.234,5'}, {'name': 'at', 'type': 'time'},
              {'name': 'ok', 'type': 'boolean'}]},""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            status | et       | 200          | DELIVERED | FILTERED
            status | et       | '200'        | DELIVERED | DELIVERED
            status | ne       | 200.0        | FILTERED  | DELIVERED
            status | in       | [404, 200]   | DELIVERED | FILTERED
            list   | contains | 2            | DELIVERED | FILTERED
            close  | gt       | '$.open'     | FILTERED  | DELIVERED
            close  | gt       | '100'        | FILTERED  | DELIVERED
            close  | lt       | 100          | DELIVERED | FAILED
            close  | lt       | 'M'          | DELIVERED | DELIVERED
            open   | et       | '$.same'     | DELIVERED | FILTERED
            count  | et       | '$.seven'    | DELIVERED | FILTERED
            code   | et       | 7            | DELIVERED | FILTERED
            code   | et       | '7'          | FILTERED  | FILTERED
            code   | et       | '$.seven'    | FILTERED  | FILTERED
            power  | et       | 1000         | DELIVERED | FILTERED
            blank  | lt       | 1            | FILTERED  | FAILED
            blank  | lt       | '$.open'     | FILTERED  | DELIVERED
            blank  | et       | 0            | FILTERED  | FILTERED
            blank  | et       | ''           | DELIVERED | DELIVERED
            word   | et       | 0            | FILTERED  | FILTERED
            word   | gt       | '$.open'     | FAILED    | DELIVERED
            comma  | et       | 1250         | FAILED    | FILTERED
            comma  | gt       | '$.open'     | FAILED    | FILTERED
            day    | gte      | '2026'       | DELIVERED | DELIVERED
            zip    | et       | 10115        | FILTERED  | FILTERED
            zip    | lt       | '2'          | DELIVERED | DELIVERED
            at     | et       | '19:10'      | DELIVERED | DELIVERED
            at     | gt       | '9:00'       | DELIVERED | DELIVERED
            ok     | et       | 'yes'        | DELIVERED | DELIVERED
            """)
    void aCellThatIsANumberComparesAsOne(String key, String operator, String value, Verdict inFile, Verdict inEvent) {
        Pipeline pipeline = pipeline(SCHEMA, "'start': " + branch(key, operator, value, "a"));
        assertThat(Verdict.of(runRow(pipeline))).isEqualTo(inFile);
        assertThat(Verdict.of(EngineFixtures.run(pipeline, ROW))).isEqualTo(inEvent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '"', textBlock = """
            record.close + record.open                  ~ 199
            record.close * 0.1 - record.seven           ~ 2.9
            record.seven / 2                            ~ 3.5
            record.count / 2                            ~ 3
            record.euros + 1                            ~ 1251
            record.close < record.open                  ~ true
            record.status == 200 && record.status == `200` && record.code != record.seven ~ true
            record.status in [200] && record.word != 0  ~ true
            record.close + `-` + record.open            ~ '99-100'
            string(record.code) + string(record.open)   ~ '007100'
            record.zip + record.seven                   ~ '101157'
            record.word + record.blank                  ~ 'n/a'
            record.code                                 ~ '007'
            record.code.startsWith(`00`) ? size(record.code) : 0 ~ 3
            record.list.join(`+`) + {`7`: `!`}[record.seven] ~ '1+2!'
            record.list.map(n, n * 2)                   ~ [2, 4]
            timestamp(record.day + `T00:00:00Z`).getFullYear() ~ 2026
            """)
    void prepareCalculatesWithCells(String expression, String expected) {
        assertThat(emitted(runRow(computing(expression))))
                .singleElement()
                .satisfies(row -> assertThat(row.data().get("x"))
                        .hasToString(json(expected).toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            record.close + record.word  ~ add or to join
            record.close + record.blank ~ add or to join
            record.close + record.code  ~ add or to join
            record.comma + record.comma ~ add or to join
            record.comma * 2            ~ plain form
            record.zip * 2              ~ does not take values of these types
            """)
    void cellsThatMayNotBeNumbersFail(String expression, String reason) {
        assertThat(failed(runRow(computing(expression))))
                .singleElement()
                .satisfies(row -> assertThat(row.problem().toString()).contains(reason));
    }

    @Test
    void aTypeFollowsACastAndARenameOnTheirPathAlone() {
        Pipeline pipeline = pipeline(String.join(
                ", ",
                "'start': {'type': 'condition-branching', 'filters': {'f': {'next': ['cast', 'cell']}}}",
                "'cast': " + step("cast", "{'key': 'status', 'type': 'string'}", "['rename']"),
                "'rename': " + step("rename_key", "{'key': 'status', 'to': 's'}", "['text']"),
                "'text': " + branch("s", "et", "200", "a"),
                "'cell': " + branch("status", "et", "200", "b")));
        assertThat(emitted(runRow(pipeline)))
                .extracting(row -> row.arrival().target())
                .containsExactly("b");
    }

    private static String branch(String key, String operator, String value, String next) {
        return "{'type': 'condition-branching', 'filters': {'f': {'next': ['%s'], 'filter': {'check': {'key': '%s', 'operator': '%s', 'value': %s}}}}}"
                .formatted(next, key, operator, value);
    }

    private static Pipeline computing(String expression) {
        return pipeline(
                SCHEMA
                        + "'prepare': [{'transformation_fn': 'compute', 'transformation_params': {'key': 'x', 'expression': '%s'}}],"
                                .formatted(expression),
                "'start': {'type': 'end', 'target_id': 'a'}");
    }

    private static List<Outcome> runRow(Pipeline pipeline) {
        return Engine.run(pipeline, EngineInput.of((ObjectNode) json(ROW), FILE, Map.of()));
    }
}
