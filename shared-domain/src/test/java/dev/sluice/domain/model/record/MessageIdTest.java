package dev.sluice.domain.model.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageIdTest {
    @Test
    void aRowKeepsTheTextThatTargetsHaveStored() {
        var row = new MessageId.Row("7f7f-00002-", 1042);

        assertThat(row).hasToString("7f7f-00002-0000001042").isEqualTo(MessageId.of("7f7f-00002-0000001042"));
        assertThat(new DeliveryId(row, "prices", 2)).hasToString("7f7f-00002-0000001042.prices.2");
        assertThat(DeliveryId.of(row)).hasToString("7f7f-00002-0000001042");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "m1", "7f7f-00002a", "0000000001", "a-0000000000", "a-00000000a1", "a-+000000001"})
    void otherTextIsNoRow(String text) {
        assertThat(MessageId.of(text)).isEqualTo(new MessageId.Text(text)).hasToString(text);
    }

    @Test
    void idsAreStoredAsPlainText() {
        String stored = """
                {"id":"a.b-0000000007.c.d.2","target":"c.d","route":["end"]}""";
        var row = new MessageId.Row("a.b-", 7);
        Metadata metadata = Metadata.ofEvent(new PipelineIds("o", "p", "l"), row.toString(), Instant.EPOCH);

        assertThat(Json.read(stored, Arrival.class).id()).isEqualTo(new DeliveryId(row, "c.d", 2));
        assertThat(Json.text(Json.read(stored, Arrival.class))).isEqualTo(stored);
        assertThat(Json.tree(metadata).path("messageId").textValue()).isEqualTo("a.b-0000000007");
        assertThat(Json.read(Json.text(metadata), Metadata.class)).isEqualTo(metadata);
    }

    @Test
    void aDeliveryIdMustNameItsTarget() {
        assertThatIllegalArgumentException().isThrownBy(() -> DeliveryId.parse("m.other.1", "prices"));
    }
}
