package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;

/** One JSON object on each line. */
final class JsonLinesEncoder implements ObjectEncoder {

    @Override
    public List<JsonNode> decode(InputStream content) throws IOException {
        return Json.MAPPER
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(content)
                .readAll();
    }

    @Override
    public Encoded encode(List<Delivery> deliveries, Consumer<DeliveryFailure> refused) throws IOException {
        var content = new ByteArrayOutputStream();
        try (JsonGenerator json = Json.MAPPER.createGenerator(content).setRootValueSeparator(null)) {
            for (Delivery delivery : deliveries) {
                json.writeTree(delivery.data());
                json.writeRaw('\n');
            }
        }
        return new Encoded(deliveries, content);
    }
}
