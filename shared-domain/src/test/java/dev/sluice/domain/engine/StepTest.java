package dev.sluice.domain.engine;

import static dev.sluice.domain.engine.EngineFixtures.emitted;
import static dev.sluice.domain.engine.EngineFixtures.failed;
import static dev.sluice.domain.engine.EngineFixtures.json;
import static dev.sluice.domain.engine.EngineFixtures.pipeline;
import static dev.sluice.domain.engine.EngineFixtures.run;
import static dev.sluice.domain.engine.EngineFixtures.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            add_key       | {'key': '$.a.b', 'value': 1}                | {}                     | {'a': {'b': 1}}
            add_key       | {'key': '$.a.b', 'value': 1}                | {'a': 'x'}             | {'a': {'b': 1}}
            add_key       | {'key': '$.a.b', 'value': 1}                | {'a': {'c': 2}}        | {'a': {'c': 2, 'b': 1}}
            add_key       | {'key': 'a.b', 'value': null}               | {}                     | {'a.b': null}
            add_key       | {'key': 'k', 'value': '$.x'}                | {'x': 1}               | {'x': 1, 'k': '$.x'}
            add_key       | {'key': 'k', 'value': '$meta.messageId'}    | {}                     | {'k': 'm1'}
            remove_key    | {'key': '$.a.b'}                            | {'a': {'b': 1, 'c': 2}} | {'a': {'c': 2}}
            remove_key    | {'key': '$.a.b'}                            | {'a': 1.10}            | {'a': 1.10}
            rename_key    | {'key': 'a', 'to': '$.a.b'}                 | {'a': 1}               | {'a': {'b': 1}}
            rename_key    | {'key': 'a', 'to': 'b'}                     | {'b': 1}               | {'b': 1}
            replace_value | {'key': 'a', 'from': 'n/a', 'to': null}     | {'a': 'n/a'}           | {'a': null}
            replace_value | {'key': 'a', 'from': 'n/a', 'to': 0}        | {'a': 'n/a!'}          | {'a': 'n/a!'}
            replace_value | {'key': 'a', 'from': -1, 'to': 0}           | {'a': '-1'}            | {'a': 0}
            default_value | {'key': 'a', 'value': 5}                    | {'a': ' '}             | {'a': 5}
            default_value | {'key': 'a', 'value': 5}                    | {'a': 0}               | {'a': 0}
            cast          | {'key': 'a', 'type': 'decimal'}             | {'a': '1.50'}          | {'a': 1.50}
            cast          | {'key': 'a', 'type': 'string'}              | {'a': 12345678901234567890} | {'a': '12345678901234567890'}
            trim          | {}                                          | {'a': [' x\u00a0'], 'b': 1} | {'a': ['x'], 'b': 1}
            trim          | {'key': 'a'}                                | {'a': ' x', 'b': ' y'} | {'a': 'x', 'b': ' y'}
            remove_key    | {'key': 'a', 'when': {'check': {'key': 'a', 'operator': 'et', 'value': 1}}} | {'a': 1} | {}
            remove_key    | {'key': 'a', 'when': {'check': {'key': 'a', 'operator': 'et', 'value': 1}}} | {'a': 2} | {'a': 2}
            """)
    void aStepChangesOnlyWhatItNames(String function, String parameters, String before, String after) {
        var outcomes = run(pipeline("'start': " + step(function, parameters, "['a']")), before);

        assertThat(emitted(outcomes))
                .singleElement()
                .satisfies(out -> assertThat(out.data()).hasToString(json(after).toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            keep_keys   | {'keys': []}                                       | at least one
            extract     | {'key': 'a', 'pattern': '(?=a)'}                   | not a regular expression
            extract     | {'key': 'a', 'pattern': '((a{999}){999}){999}'}    | too large
            format_time | {'key': 'a', 'format': 'YYYY-MM-DD'}               | lower case
            parse_time  | {'key': 'a', 'zone': 'Mars/Olympus'}               | no time zone
            fail        | {'message': 'bad {{$.a'}                           | needs a field
            fail        | {'message': '{{$meta.colour}}'}                    | no metadata
            """)
    void aStepThatCannotWorkIsRefusedOnSave(String function, String parameters, String complaint) {
        assertThatThrownBy(() -> pipeline("'start': " + step(function, parameters, "['a']")))
                .hasMessageContaining(complaint);
    }

    @Test
    void aFailedStepNamesTheFieldAndKeepsTheRecordAsItWas() {
        var outcomes =
                run(pipeline("'start': " + step("cast", "{'key': 'n', 'type': 'int'}", "['a']")), "{'n': 'many'}");

        assertThat(failed(outcomes)).singleElement().satisfies(failure -> {
            assertThat(failure.stage()).isEqualTo(Stage.TRANSFORM);
            assertThat(failure.nodeId()).isEqualTo("start");
            assertThat(failure.current()).isEqualTo(json("{'n': 'many'}"));
            assertThat(failure.problem().field()).isEqualTo("n");
            assertThat(failure.problem().message()).contains("\"many\"");
            assertThat(failure.problem().cause()).doesNotContain("many");
        });
    }
}
