package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.runtime.target.table.TableCells;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** How Parquet holds each type of column. Times are cut off after their microseconds. */
final class ParquetTypes {
    private static final int DECIMAL_BYTES = 16;
    private static final int MICROS = 1_000_000;

    private ParquetTypes() {}

    static PrimitiveType of(ObjectColumn column) {
        Types.PrimitiveBuilder<PrimitiveType> type = switch (column.type()) {
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
            case INT -> Types.optional(PrimitiveTypeName.INT64);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
            case DECIMAL ->
                Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                        .length(DECIMAL_BYTES)
                        .as(LogicalTypeAnnotation.decimalType(column.scale(), ObjectColumn.PRECISION));
            case DATE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
            case TIME ->
                Types.optional(PrimitiveTypeName.INT64)
                        .as(LogicalTypeAnnotation.timeType(false, LogicalTypeAnnotation.TimeUnit.MICROS));
            case TIMESTAMP ->
                Types.optional(PrimitiveTypeName.INT64)
                        .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS));
            case STRING -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
            case null -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.jsonType());
        };
        return type.named(column.name());
    }

    /** The column that {@link #of} gives this type for. */
    static ObjectColumn column(PrimitiveType type) {
        int scale =
                type.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal
                        ? decimal.getScale()
                        : 0;
        return Stream.of(FieldType.values())
                .map(candidate -> new ObjectColumn(type.getName(), candidate, scale))
                .filter(candidate -> of(candidate).getPrimitiveTypeName() == type.getPrimitiveTypeName()
                        && Objects.equals(of(candidate).getLogicalTypeAnnotation(), type.getLogicalTypeAnnotation()))
                .findFirst()
                .orElse(new ObjectColumn(type.getName(), null, 0));
    }

    static void write(ObjectColumn column, JsonNode value, RecordConsumer out) {
        switch (column.type()) {
            case BOOLEAN -> out.addBoolean(value.booleanValue());
            case INT -> out.addLong(value.longValue());
            case DOUBLE -> out.addDouble(value.doubleValue());
            case DECIMAL -> out.addBinary(Binary.fromConstantByteArray(fixed(value.decimalValue(), column.scale())));
            case DATE -> out.addInteger((int) LocalDate.parse(value.asText()).toEpochDay());
            case TIME -> out.addLong(LocalTime.parse(value.asText()).getLong(ChronoField.MICRO_OF_DAY));
            case TIMESTAMP -> {
                Instant time = Instant.parse(value.asText());
                out.addLong(time.getEpochSecond() * MICROS + time.get(ChronoField.MICRO_OF_SECOND));
            }
            case STRING -> out.addBinary(Binary.fromString(TableCells.text(column.name(), value)));
            case null -> out.addBinary(Binary.fromString(value.toString()));
        }
    }

    private static byte[] fixed(BigDecimal number, int scale) {
        byte[] shortest =
                number.stripTrailingZeros().setScale(scale).unscaledValue().toByteArray();
        var bytes = new byte[DECIMAL_BYTES];
        Arrays.fill(bytes, (byte) (number.signum() < 0 ? -1 : 0));
        System.arraycopy(shortest, 0, bytes, DECIMAL_BYTES - shortest.length, shortest.length);
        return bytes;
    }
}
