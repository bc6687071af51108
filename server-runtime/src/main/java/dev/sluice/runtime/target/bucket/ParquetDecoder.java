package dev.sluice.runtime.target.bucket;

import blue.strategic.parquet.Hydrator;
import blue.strategic.parquet.ParquetReader;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Reads back the objects that {@link ParquetEncoder} writes. */
record ParquetDecoder(MessageType schema) implements Hydrator<ObjectNode, JsonNode, String[]> {

    static List<JsonNode> read(InputStream content) throws IOException {
        // A Parquet file is read from its end.
        Path file = Files.createTempFile("sluice-", ".parquet");
        try {
            try (OutputStream out = Files.newOutputStream(file)) {
                content.transferTo(out);
            }
            var records = new ParquetDecoder(
                    ParquetReader.readMetadata(file.toFile()).getFileMetaData().getSchema());
            try (Stream<JsonNode> rows = ParquetReader.streamContent(file.toFile(), records)) {
                return rows.toList();
            }
        } finally {
            Files.delete(file);
        }
    }

    @Override
    public ObjectNode start() {
        return Json.object();
    }

    @Override
    public ObjectNode add(ObjectNode record, String[] path, @Nullable Object value) {
        String name = path[0];
        if (value == null) {
            return record.putNull(name);
        }
        return switch (schema.getType(name).getLogicalTypeAnnotation()) {
            case LogicalTypeAnnotation.DateLogicalTypeAnnotation _
            when value instanceof Integer days ->
                record.put(name, LocalDate.ofEpochDay(days).toString());
            case LogicalTypeAnnotation.TimestampLogicalTypeAnnotation _
            when value instanceof Long micros ->
                record.put(name, Instant.EPOCH.plus(micros, ChronoUnit.MICROS).toString());
            case LogicalTypeAnnotation.DecimalLogicalTypeAnnotation _ ->
                record.put(
                        name,
                        new BigDecimal(new BigDecimal(value.toString())
                                .stripTrailingZeros()
                                .toPlainString()));
            case LogicalTypeAnnotation.JsonLogicalTypeAnnotation _ ->
                record.set(name, Json.read(value.toString(), JsonNode.class));
            case null, default -> record.set(name, Json.tree(value));
        };
    }

    @Override
    public JsonNode finish(ObjectNode record) {
        return record;
    }
}
