package dev.sluice.domain.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TableHeaderTest {
    @Property(seed = "9", tries = 300)
    void whateverIsDoneToARowItStaysLikeAnOrdinaryObject(
            @ForAll @IntRange(min = 0, max = 12) int width, @ForAll long seed) {
        var random = new Random(seed);
        List<String> names =
                IntStream.range(0, width).mapToObj(TableHeaderTest::name).toList();
        ObjectNode row = new TableHeader(names)
                .row(IntStream.range(0, width).mapToObj(IntNode::valueOf).toArray(JsonNode[]::new));
        ObjectNode ordinary = Json.object();
        names.forEach(name -> ordinary.put(name, ordinary.size()));

        for (int step = 0; step < 30; step++) {
            String before = row.toString();
            ObjectNode copy = TableHeader.copy(row);
            Function<ObjectNode, Object> edit = edit(random.nextInt(7), name(random.nextInt(width + 3)), step);

            assertThat(edit.apply(copy)).isEqualTo(edit.apply(ordinary));

            assertThat(copy.toString()).isEqualTo(ordinary.toString());
            assertThat(List.of(copy.size(), copy.hashCode())).containsExactly(ordinary.size(), ordinary.hashCode());
            assertThat(copy.equals(ordinary) && ordinary.equals(copy)).isTrue();
            assertThat(row.toString()).isEqualTo(before);
            row = copy;
        }
    }

    /** The first four have one hash code. */
    private static String name(int number) {
        return number < 4 ? List.of("AaAa", "AaBB", "BBAa", "BBBB").get(number) : "column_" + number;
    }

    private static Function<ObjectNode, Object> edit(int kind, String name, int number) {
        return switch (kind) {
            case 0 -> record -> record.replace(name, IntNode.valueOf(number));
            case 1 -> record -> record.remove(name);
            case 2 -> record -> record.putObject(name).put("inner", number);
            case 3 -> record -> record.get(name) instanceof ObjectNode inner ? inner.put("inner", -number) : null;
            case 4 -> record -> record.removeIf(value -> value.asInt() == number % 12);
            case 5 ->
                record -> {
                    for (Map.Entry<String, JsonNode> field : record.properties()) {
                        field.setValue(IntNode.valueOf(field.getValue().asInt() + 1));
                    }
                    return record.has(name);
                };
            default -> record -> record.path(name);
        };
    }
}
