package dev.sluice.domain.propose;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.schema.FieldType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaProposalTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 2 30                           | INT       | All 3 values are whole numbers
            0 1 1                            | INT       | whole numbers
            10.00 11.00                      | DECIMAL   | All 2 values are numbers
            1 2 3 4 5 6.5                    | DECIMAL   | All 6 values
            1,5 2,25                         | DECIMAL   | All 2 values
            1.5 2 3 4 n/a                    | DECIMAL   | The rest would fail, such as "n/a"
            12345 01234                      | STRING    | "01234" is a code
            yes no                           | BOOLEAN   | true or false
            2026-03-15 2026-03-16            | DATE      | dates
            03/04/2026 25/04/2026            | DATE      | dates
            03/04/2026 05/06/2026            | STRING    | dmy or mdy
            2026-03-15T09:00:00Z 2026-03-16  | TIMESTAMP | times
            7:10 19:10 8:05pm                | TIME      | times of day
            3:45 4:12                        | STRING    | lengths of time
            12:30 10:15 11:00 09:05 41:20    | STRING    | lengths of time
            ACME 7                           | STRING    | Text, such as "ACME"
            """)
    void aTypeComesWithItsEvidence(String values, FieldType type, String evidence) {
        SchemaProposal.ProposedField field =
                propose("v", values.split(" ", -1)).fields().getFirst();

        assertThat(field.type()).isEqualTo(type);
        assertThat(field.evidence()).contains(evidence);
    }

    @Test
    void aKeyIsAnIdOrANameWithADateAndNeverAFieldThatIsUniqueByChance() {
        assertThat(propose("orderId;total", "1;5", "2;5").keyFields()).containsExactly("orderId");
        assertThat(propose("symbol;day;close", "A;2026-03-15;1", "B;2026-03-15;2")
                        .keyFields())
                .containsExactly("symbol", "day");
        assertThat(propose("symbol;close", "A;1", "B;2").keyFields()).isEmpty();
        assertThat(propose("total;customer_id", "5;1", "6;2").keyFields()).isEmpty();
        assertThat(propose("id;total", "1;5", "1;6").keyFields()).isEmpty();
    }

    @Test
    void theProposedPipelineDeliversItsSampleWhateverTheFieldsAreCalled() throws Exception {
        ObjectNode record = (ObjectNode)
                Json.parse("{\"id\": \"7\", \"$.odd\": \"1.50\", \"\": true, \"in\": {\"a\": 1}, \"none\": null}");
        Pipeline pipeline =
                Pipeline.parse(SchemaProposal.of(List.of(record), false).definition("p", "P"), Map.of());

        var outcomes = Engine.run(
                pipeline,
                EngineInput.of(record, Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m", Instant.EPOCH), Map.of()));

        assertThat(((Outcome.Emitted) outcomes.getFirst()).data())
                .hasToString("{\"id\":7,\"$.odd\":1.50,\"\":true,\"in\":{\"a\":1},\"none\":null}");
    }

    private static SchemaProposal propose(String header, String... rows) {
        String[] names = header.split(";", -1);
        return SchemaProposal.of(
                Stream.of(rows)
                        .map(row -> {
                            ObjectNode record = Json.object();
                            IntStream.range(0, names.length).forEach(i -> record.put(names[i], row.split(";", -1)[i]));
                            return record;
                        })
                        .toList(),
                false);
    }
}
