package dev.sluice.domain.model.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.spec.Spec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    private static final Metadata METADATA = Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m1", Instant.EPOCH);
    private static final Schema SCHEMA = new Schema(List.of(Field.of(FieldKey.named("count"), FieldType.INT)));
    private static final JsonNode RECORD = Json.read("""
            {"id": 9007199254740993, "long": 0.1234567890123456789, "price": 19.99, "none": null,
             "count": 7, "seven": 7, "gross": 100.10, "net": 100.00, "huge": 1e999999999,
             "a name": "x", "list": [1, 2, 3], "at": "2026-03-15T09:00:00Z"}""", JsonNode.class);

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            record.id + 1                               ~ 9007199254740994
            record.price * 100                          ~ 1999
            1 - record.price                            ~ -18.99
            record.price > 19                           ~ true
            7 / 2                                       ~ 3
            round(1.005, 2)                             ~ 1.01
            record.long                                 ~ 0.1234567890123456789
            record.long * 2                             ~ 0.2469135780246913578
            record.id * 1.5                             ~ 13510798882111489.5
            record.id * record.id                       ~ 81129638414606699710187514626049
            record.gross - record.net                   ~ 0.1
            int(19.99 * 100)                            ~ 1999
            int(-record.price)                          ~ -19
            0.1 + 0.2 == 0.3                            ~ true
            0.1 + 0.2 != 0.3 || 0.1 + 0.2 > 0.3         ~ false
            0.1 + 0.2 in [0.3]                          ~ true
            [{'a': record.seven}] == [{'a': 7.0}]       ~ true
            round(record.price, 0) == 20                ~ true
            size('😀') - -0.10000000000000000001e1      ~ 2.0000000000000000001
            record.count / 2                            ~ 3
            -record.count / 2                           ~ -3
            record.count / 2.0                          ~ 3.5
            double(record.count) / 2                    ~ 3.5
            record.seven / 2                            ~ 3.5
            record.count / record.list[1]               ~ 3.5
            int(record.seven) / 2                       ~ 3
            2.0 / -3                                    ~ -0.666666666666666667
            1e-10 / 3                                   ~ 3.33333333333333E-11
            1.0 / 3 * 3 == 1                            ~ true
            1.0 / 1024 / 1024                           ~ 9.5367431640625E-7
            -7.5 % 2                                    ~ -1.5
            record.seven % 2 == 1                       ~ true
            round(1250, -2)                             ~ 1300
            double('0.1') * 3                           ~ 0.3
            string(record.long) + string(1e21)          ~ "0.12345678901234567891000000000000000000000"
            '%.2f %s %d%% %x'.format([2.675, [record.long], record.seven, 255]) ~ "2.68 [0.1234567890123456789] 7% ff"
            record.list[record.list[0]]                 ~ 2
            {7: 'x'}[record.seven]                      ~ "x"
            'abcdefgh'.substring(record.seven)          ~ "h"
            [type(record.seven) == int, type(record.price) == double, uint(record.price) == 19u] ~ [true,true,true]
            record.list.exists_one(n, n * 0.1 == 0.3)   ~ true
            'price' in record && strings.quote('a').size() == 3 ~ true
            timestamp(record.seven)                     ~ "1970-01-01T00:00:07Z"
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
            record.price * record.at ~ a number is needed
            record.none + 1        ~ + does not take values of these types
            record.huge + 1        ~ over 1000 digits
            1e300 * 1e300 * 1e300 * 1e300 ~ over 1000 digits
            record.price % 0       ~ division by zero
            record.price / 0       ~ division by zero
            int(record.id * record.id) ~ overflow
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
                "[record.list]" + ".map(l, [l, l, l, l])".repeat(20) + ".all(l, l == l)",
                "[record.list]" + ".map(l, [l, l, l, l])".repeat(20))) {
            assertThatThrownBy(() -> evaluate(expression)).hasMessageContaining("cost limit");
        }
    }

    @Test
    void aWrongExpressionIsRefusedOnSave() {
        assertThatThrownBy(() -> evaluate("price * 2"))
                .isInstanceOf(InvalidSpecException.class)
                .hasMessageContaining("'price'. Write a field as record.price");
        assertThatThrownBy(() -> evaluate("1 +")).isInstanceOf(InvalidSpecException.class);
    }

    @Test
    void everyOfferedFunctionGivesWhatItsExampleSays() throws MalformedJsonException {
        for (ExpressionFunction function : ExpressionFunction.ALL) {
            assertThat(function.example()).contains(function.name());
            assertThat(Json.text(evaluate(function.example(), Json.parse(ExpressionFunction.EXAMPLE_RECORD))))
                    .as(function.example())
                    .isEqualTo(function.result());
        }
    }

    @Test
    void aReferenceReadsItsFieldWhateverTheName() {
        for (String name : List.of("a", "unit price", "Größe", "in", "null", "2nd", "it's", "a\\b", "a.b", "x\ny")) {
            var key = new FieldKey(List.of(new FieldKey.Part.Name(name), new FieldKey.Part.Name(name)));
            ObjectNode record = Json.object();
            key.write(record, TextNode.valueOf("found"));

            assertThat(evaluate(Expression.reference(key), record).asText())
                    .as(name)
                    .isEqualTo("found");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            price * 2                    ~ price      ~ Write a field as record.price
            record.a +                   ~ +          ~ is not finished
            round(record.a, 2            ~ (          ~ needs its closing )
            (record['a') + 1             ~ [          ~ needs its closing ]
            record.a)                    ~ )          ~ closes nothing
            record.a + 'EUR              ~ 'EUR       ~ closing quote
            record.unit price * 2        ~ unit price ~ record['unit price']
            record.Größe * 2             ~ Größe      ~ record['Größe']
            record.a = 1 ? 2 : 3         ~ =          ~ Compare with ==
            record.a & record.b          ~ &          ~ Join text with +
            IF(record.a, 1, 2)           ~ IF         ~ condition ? one : other
            true and false               ~ and        ~ Write &&
            record.a.upper()             ~ upper      ~ Try upperAscii
            round(record.a)              ~ round      ~ round cannot take a field. Write it as in round(
            '😀😀' + 1                   ~ +          ~ + cannot take text and a whole number. Convert
            1 +\\n2 +\\n  nope         ~ nope       ~ Nothing is called 'nope'
            record.a > 1 ? 'x' : 2       ~ ?          ~ two results of one type
            1 2                          ~ 2          ~ is not expected here
            """)
    void aFaultIsPlacedAndPutInPlainWords(String written, String place, String words) {
        String text = written.replace("\\n", "\n");

        ExpressionFault fault = Expression.check(text).orElseThrow();

        assertThat(fault.message()).contains(words);
        assertThat(text.substring(fault.start(), fault.end())).isEqualTo(place);
    }

    private static JsonNode evaluate(String expression) {
        return evaluate(expression, RECORD);
    }

    private static JsonNode evaluate(String expression, JsonNode record) {
        return Spec.read(TextNode.valueOf(expression), "expression", Expression::parse)
                .evaluate(record, new RecordContext(METADATA, SCHEMA, Map.of()));
    }
}
