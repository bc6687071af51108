package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.target.BucketKind.ObjectFormat;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;

/** Writes records in one format. */
interface ObjectEncoder {
    /** An object's content, and the deliveries that are in it. */
    record Encoded(List<Delivery> deliveries, ByteArrayOutputStream content) {}

    static ObjectEncoder of(ObjectFormat format, Schema schema) {
        return switch (format) {
            case JSONL -> new JsonLinesEncoder();
            case CSV -> new CsvEncoder();
            case PARQUET -> new ParquetEncoder(schema);
        };
    }

    /** Reads the records of an object that this encoder wrote. */
    List<JsonNode> decode(InputStream content) throws IOException;

    /** A record that the format cannot hold exactly is left out and given to {@code refused}. */
    Encoded encode(List<Delivery> deliveries, Consumer<DeliveryFailure> refused) throws IOException;
}
