package dev.sluice.runtime.destination.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.destination.Target;
import dev.sluice.domain.schema.Schema;
import dev.sluice.runtime.execution.Destination.Delivery;
import dev.sluice.runtime.execution.Destination.Setback;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;

/** Writes records in one format. */
interface Encoder {
    /** An object's content, and the deliveries that are in it. */
    record Encoded(List<Delivery> deliveries, ByteArrayOutputStream content) {}

    static Encoder of(Target.Bucket.Format format, Schema schema) {
        return switch (format) {
            case JSONL -> new JsonLinesEncoder();
            case CSV -> new CsvEncoder();
            case PARQUET -> new ParquetEncoder(schema);
        };
    }

    String extension();

    String contentType();

    /** The records of an object that this wrote. */
    List<JsonNode> decode(InputStream content) throws IOException;

    /** A record that the format cannot hold exactly is left out and given to {@code refused}. */
    Encoded encode(List<Delivery> deliveries, Consumer<Setback> refused);
}
