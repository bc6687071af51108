package dev.sluice.domain.model.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.json.TableHeader;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.spec.Spec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CompiledSchemaTest {
    private static final String FIELDS = """
            fields:
              - {name: a, type: string}
              - {name: b, type: decimal, min: 0}
              - {name: c, type: date}
              - {name: d, type: string, required: true}
              - {name: $.e.inner, type: int}
            """;
    private static final List<String> VALUES =
            List.of("\"\"", "null", "7", "\"1,234\"", "\"03/04/2026\"", "{\"inner\": \"5\"}");
    private static final List<Map<String, String>> FORMATS =
            List.of(Map.of(), Map.of("b", "1,234.5", "c", "dmy"), Map.of("b", "1.234,5", "c", "mdy"));

    /** One schema sees more headers than it caches, and each header under several formats. */
    @Property(seed = "14", tries = 20)
    void aTablesRowIsTypedExactlyAsAnOrdinaryObjectIs(@ForAll long seed) throws MalformedJsonException {
        var random = new Random(seed);
        Schema schema = Spec.read(Json.parseDocument(FIELDS), "A schema", Schema::parse);
        for (int table = 0; table < 40; table++) {
            List<String> names = new ArrayList<>(List.of("a", "b", "c", "d", "e", "other"));
            Collections.shuffle(names, random);
            List<String> columns = names.subList(0, 1 + random.nextInt(names.size()));
            var header = new TableHeader(columns);
            for (int line = 0; line < 10; line++) {
                ObjectNode row =
                        header.row(columns.stream().map(_ -> value(random)).toArray(JsonNode[]::new));
                row.remove(pick(names, random));
                row.set(pick(names, random), value(random));
                ObjectNode ordinary = row.deepCopy();
                Map<String, String> formats = pick(FORMATS, random);

                assertThat(result(schema, row, formats)).isEqualTo(result(schema, ordinary, formats));
                assertThat(row.toString()).isEqualTo(ordinary.toString());
            }
        }
    }

    private static Object result(Schema schema, ObjectNode record, Map<String, String> formats) {
        try {
            return schema.apply(record, formats).toString();
        } catch (ProblemException e) {
            return e.problem();
        }
    }

    private static JsonNode value(Random random) {
        return Json.read(pick(VALUES, random), JsonNode.class);
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
