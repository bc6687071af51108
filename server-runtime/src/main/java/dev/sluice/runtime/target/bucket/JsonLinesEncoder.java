package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;

final class JsonLinesEncoder implements ObjectEncoder {
    @Override
    public String extension() {
        return "jsonl";
    }

    @Override
    public String contentType() {
        return "application/x-ndjson";
    }

    @Override
    public List<JsonNode> decode(InputStream content) throws IOException {
        return Json.MAPPER
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(content)
                .readAll();
    }

    @Override
    public Encoded encode(List<Delivery> deliveries, Consumer<DeliveryFailure> refused) {
        var content = new ByteArrayOutputStream();
        for (Delivery delivery : deliveries) {
            content.writeBytes(Json.bytes(delivery.data()));
            content.write('\n');
        }
        return new Encoded(deliveries, content);
    }
}
