package dev.sluice.domain.model.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.spec.Spec;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    private static final Metadata METADATA = Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m1", Instant.EPOCH);
    private static final JsonNode RECORD = Json.read("""
            {"id": 9007199254740993, "long": 0.1234567890123456789, "price": 19.99, "none": null,
             "a name": "x", "list": [1, 2, 3], "at": "2026-03-15T09:00:00Z"}""", JsonNode.class);

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            record.id + 1                               ~ 9007199254740994
            record.price * 100                          ~ 1999
            1 - record.price                            ~ -18.99
            record.price > 19                           ~ true
            7 / 2                                       ~ 3
            round(1.005, 2)                             ~ 1.01
            record.long                                 ~ "0.1234567890123456789"
            record.none == null                         ~ true
            record.none                                 ~ null
            record['a name'].replace('x', 'y') + meta.messageId ~ "ym1"
            record.list.filter(n, n > 1).map(n, {'n': n}) ~ [{"n":2},{"n":3}]
            timestamp(record.at) + duration('1h')       ~ "2026-03-15T10:00:00Z"
            """)
    void anExpressionHasItsValue(String expression, String expected) {
        assertThat(evaluate(expression)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            record.long * 2        ~ * does not take values of these types
            record.none + 1        ~ + does not take values of these types
            record.id * 1.5        ~ too many digits
            record.price / 0       ~ division by zero
            record.id * record.id  ~ overflow
            """)
    void whatWouldBeWrongOrInexactFails(String expression, String reason) {
        assertThatThrownBy(() -> evaluate(expression))
                .isInstanceOf(Expression.EvaluationException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void loopsAndGrowthEndAtTheCostLimit() {
        String loops = "record.list.all(x, ".repeat(15) + "x > 0" + ")".repeat(15);
        for (String expression : List.of(
                loops,
                loops + " || true",
                "['xx']" + ".map(s, s + s + s + s)".repeat(20),
                "[record.list]" + ".map(l, [l, l, l, l])".repeat(20))) {
            assertThatThrownBy(() -> evaluate(expression)).hasMessageContaining("cost limit");
        }
    }

    @Test
    void aWrongExpressionIsRefusedOnSave() {
        assertThatThrownBy(() -> evaluate("price * 2"))
                .isInstanceOf(InvalidSpecException.class)
                .hasMessageContaining("'price'. Fields are read as record.name");
        assertThatThrownBy(() -> evaluate("1 +")).isInstanceOf(InvalidSpecException.class);
    }

    private static JsonNode evaluate(String expression) {
        return Spec.read(TextNode.valueOf(expression), "expression", Expression::parse)
                .evaluate(RECORD, METADATA);
    }
}
