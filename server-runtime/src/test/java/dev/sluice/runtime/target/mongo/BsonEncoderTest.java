package dev.sluice.runtime.target.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.sluice.domain.json.Json;
import java.math.BigDecimal;
import org.bson.types.Decimal128;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BsonEncoderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "0.00",
                "1.50",
                "-1.50",
                "999999999999999999",
                "-0.999999999999999999",
                "9999999999999999999",
                "1E+3",
                "1E-6176",
                "10E-6177"
            })
    void aDecimalHasTheBitsThatTheDriverWouldGiveIt(String text) {
        var number = new BigDecimal(text);

        var document =
                new BsonEncoder((_, _) -> null).encode("_id", "1", Json.object().set("n", new DecimalNode(number)));

        assertThat(document.getDecimal128("n").getValue()).isEqualTo(new Decimal128(number));
    }
}
