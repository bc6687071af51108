package dev.sluice.runtime.target.bucket;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.runtime.target.table.ColumnType;
import dev.sluice.runtime.target.table.TableCells;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** One column of a Parquet object. {@code scale} is a decimal column's places. */
record ParquetColumn(String name, ColumnType type, int scale) {
    // The most digits that the common query engines read.
    private static final int PRECISION = 38;
    private static final int DECIMAL_BYTES = 16;
    // With a default scale, most objects of a target have the same column type.
    private static final int USUAL_SCALE = 9;
    private static final int MICROS = 1_000_000;

    static ParquetColumn of(String name, ColumnType type, List<ObjectNode> records) {
        int whole = 0;
        int places = 0;
        for (ObjectNode record : type == ColumnType.DECIMAL ? records : List.<ObjectNode>of()) {
            BigDecimal number = record.path(name).decimalValue().stripTrailingZeros();
            long wider = Math.max(whole, wholeDigits(number));
            int finer = Math.max(places, number.scale());
            // A number that does not fit beside the earlier ones does not widen the column. Its record fails alone.
            if (wider + finer <= PRECISION) {
                whole = (int) wider;
                places = finer;
            }
        }
        return new ParquetColumn(name, type, Math.max(places, Math.min(USUAL_SCALE, PRECISION - whole)));
    }

    Type parquetType() {
        Types.PrimitiveBuilder<PrimitiveType> column = switch (type) {
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
            case INTEGER -> Types.optional(PrimitiveTypeName.INT64);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
            case DECIMAL ->
                Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                        .length(DECIMAL_BYTES)
                        .as(LogicalTypeAnnotation.decimalType(scale, PRECISION));
            case DATE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
            case TIMESTAMP ->
                Types.optional(PrimitiveTypeName.INT64)
                        .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS));
            case TEXT -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
            case JSON -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.jsonType());
        };
        return column.named(name);
    }

    /** Throws a {@code ProblemException} if the column cannot hold the record's value exactly. */
    void require(ObjectNode record) {
        if (type == ColumnType.DECIMAL) {
            BigDecimal number = record.path(name).decimalValue().stripTrailingZeros();
            if (number.scale() > scale || wholeDigits(number) + scale > PRECISION) {
                throw badValue(
                        FieldKey.named(name),
                        record.path(name),
                        "is a number that the Parquet column cannot hold exactly",
                        "A column has 38 digits for all its values. Cast the field to string to keep them all, or to double to round it.");
            }
        }
    }

    void write(JsonNode value, RecordConsumer out) {
        switch (type) {
            case BOOLEAN -> out.addBoolean(value.booleanValue());
            case INTEGER -> out.addLong(value.longValue());
            case DOUBLE -> out.addDouble(value.doubleValue());
            case DECIMAL -> out.addBinary(Binary.fromConstantByteArray(fixed(value.decimalValue())));
            case DATE -> out.addInteger((int) LocalDate.parse(value.asText()).toEpochDay());
            case TIMESTAMP -> {
                Instant time = Instant.parse(value.asText());
                out.addLong(time.getEpochSecond() * MICROS + time.get(ChronoField.MICRO_OF_SECOND));
            }
            case TEXT -> out.addBinary(Binary.fromString(TableCells.text(name, value)));
            case JSON -> out.addBinary(Binary.fromString(value.toString()));
        }
    }

    private byte[] fixed(BigDecimal number) {
        byte[] shortest =
                number.stripTrailingZeros().setScale(scale).unscaledValue().toByteArray();
        var bytes = new byte[DECIMAL_BYTES];
        Arrays.fill(bytes, (byte) (number.signum() < 0 ? -1 : 0));
        System.arraycopy(shortest, 0, bytes, DECIMAL_BYTES - shortest.length, shortest.length);
        return bytes;
    }

    private static long wholeDigits(BigDecimal number) {
        return number.signum() == 0 ? 0 : Math.max(0, (long) number.precision() - number.scale());
    }
}
