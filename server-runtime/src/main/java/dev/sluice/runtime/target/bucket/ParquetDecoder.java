package dev.sluice.runtime.target.bucket;

import blue.strategic.parquet.Hydrator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Reads back the objects that {@link ParquetEncoder} writes. */
record ParquetDecoder(MessageType schema) implements Hydrator<ObjectNode, ObjectNode, String[]> {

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
            case LogicalTypeAnnotation.TimeLogicalTypeAnnotation _
            when value instanceof Long micros ->
                record.put(
                        name,
                        DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(micros, ChronoUnit.MICROS)));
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
    public ObjectNode finish(ObjectNode record) {
        return record;
    }
}
