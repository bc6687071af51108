package dev.sluice.domain.engine;

import static dev.sluice.domain.engine.EngineFixtures.pipeline;
import static dev.sluice.domain.engine.EngineFixtures.run;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTest {
    private static final String RECORD = """
            {'n': 10, 'big': 9007199254740993, 'text': 'b', 'none': null, 'zero': 0, 'no': false,
             'limit': 9.5, 'a': {'b': 1}, 'a.b': 2, 'list': [1, 2.0], 'at': '2026-03-15T09:30:00.250Z'}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            n               | et         | 10.00            | DELIVERED
            n               | et         | '10'             | FILTERED
            n               | ne         | 11               | DELIVERED
            n               | gt         | 9.999            | DELIVERED
            n               | gt         | 10               | FILTERED
            n               | gte        | 1e1              | DELIVERED
            n               | lt         | 10               | FILTERED
            n               | lte        | 10               | DELIVERED
            n               | gt         | '$.limit'        | DELIVERED
            big             | gt         | 9007199254740992 | DELIVERED
            text            | gt         | 'a'              | DELIVERED
            at              | gte        | '2026-03-15T09:30:00Z'      | DELIVERED
            at              | lt         | '2026-03-15T10:00:00+02:00' | FILTERED
            at              | et         | '2026-03-15T10:30:00.25+01:00' | DELIVERED
            at              | ne         | '2026-03-15T09:30:00.25Z'   | FILTERED
            at              | gte        | '2026-03-15'     | DELIVERED
            at              | lt         | '2026-03-15T10'  | DELIVERED
            text            | gt         | 1                | FAILED
            n               | lt         | 'x'              | FAILED
            none            | lt         | 1                | FILTERED
            missing         | gte        | 1                | FILTERED
            n               | gt         | null             | FILTERED
            missing         | et         | null             | DELIVERED
            missing         | ne         | 1                | DELIVERED
            zero            | exists     | null             | DELIVERED
            no              | exists     | null             | DELIVERED
            none            | exists     | null             | FILTERED
            $.n.deeper      | not_exists | null             | DELIVERED
            $.a.b           | et         | 1                | DELIVERED
            a.b             | et         | 2                | DELIVERED
            $[`a.b`]        | et         | 2                | DELIVERED
            $.list[1]       | et         | 2                | DELIVERED
            list            | et         | [1.0, 2]         | DELIVERED
            $meta.messageId | et         | 'm1'             | DELIVERED
            $meta.runId     | exists     | null             | FILTERED
            """)
    void aCheckDecidesAsTheManualSays(String key, String operator, String value, Verdict expected) {
        assertThat(verdict("{'check': {'key': '%s', 'operator': '%s', 'value': %s}}".formatted(key, operator, value)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'and': []}                               | DELIVERED
            {'or': []}                                | DELIVERED
            {'and': [YES, NO]}                        | FILTERED
            {'or': [NO, YES]}                         | DELIVERED
            {'or': [NO, {'and': [YES, {'or': [NO]}]}]} | FILTERED
            """)
    void filtersNest(String filter, Verdict expected) {
        assertThat(verdict(filter.replace("YES", "{'check': {'key': 'n', 'operator': 'exists'}}")
                        .replace("NO", "{'check': {'key': 'n', 'operator': 'not_exists'}}")))
                .isEqualTo(expected);
    }

    private static Verdict verdict(String filter) {
        return Verdict.of(run(
                pipeline("'start': {'type': 'condition-branching', 'filters': {'f': {'filter': " + filter
                        + ", 'next': ['a']}}}"),
                RECORD));
    }
}
