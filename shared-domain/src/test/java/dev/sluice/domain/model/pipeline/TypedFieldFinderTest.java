package dev.sluice.domain.model.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.json.Json;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedFieldFinderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            trim          | key: day                                 | {day=DATE}
            replace_value | key: day, from: 1900-01-01, to: null     | {day=DATE}
            rename_key    | key: day, to: $.in.day                   | {$.in.day=DATE}
            cast          | key: other, type: timestamp              | {day=DATE, other=TIMESTAMP}
            parse_time    | key: other, to: at                       | {day=DATE, at=TIMESTAMP}
            add_key       | key: at, value: $meta.receivedAt         | {day=DATE, at=TIMESTAMP}
            format_time   | key: day, format: yyyy-MM-dd, to: text   | {day=DATE}
            format_time   | key: day, format: yyyy-MM-dd             | {}
            cast          | key: day, type: string                   | {}
            mask          | key: day                                 | {}
            remove_key    | key: day                                 | {}
            keep_keys     | keys: [other]                            | {}
            """)
    void aDateIsFollowedThroughAStep(String function, String parameters, String expected) throws Exception {
        Pipeline pipeline = Pipeline.parse(Json.parseDocument("""
                pipelineCode: p
                schema: {fields: [{name: day, type: date}]}
                startNodeId: step
                nodes:
                  step: {type: transformation, transformation_fn: %s, transformation_params: {%s}, next: [end]}
                  end: {type: end, target_id: t}
                targets: {t: {connector: local-mongodb, collection: rows}}
                """.formatted(function, parameters)), Map.of());

        assertThat(pipeline.dateFields("t")).hasToString(expected);
    }
}
