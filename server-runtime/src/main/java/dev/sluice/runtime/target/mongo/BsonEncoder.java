package dev.sluice.runtime.target.mongo;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;
import static dev.sluice.runtime.target.spi.TargetProblems.refused;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.ExtendedJson;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bson.BsonBinaryWriter;
import org.bson.RawBsonDocument;
import org.bson.io.BasicOutputBuffer;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Encodes records as BSON, or refuses them. Nothing is lost but the part of a time that is finer than a millisecond. It
 * also refuses a record for which MongoDB would reject the whole batch. Not thread-safe.
 */
final class BsonEncoder {
    private static final String SOURCE_ID = "_source_id";
    // MongoDB's 16 MiB, less room for the update that may wrap the document.
    private static final int MAX_BYTES = 15 << 20;
    // MongoDB stores 100 levels.
    private static final int MAX_DEPTH = 90;
    private static final int DIGITS_OF_ANY_LONG = 18;
    // Where IEEE 754 puts a decimal's exponent in the upper half of its 128 bits.
    private static final int EXPONENT_BIAS = 6176;
    private static final int EXPONENT_SHIFT = 49;

    private final BasicOutputBuffer buffer = new BasicOutputBuffer();
    private final List<FieldKey.Part> path = new ArrayList<>();
    private final FieldPath stored = new FieldPath(new ArrayList<>());
    private final DateRule dates;

    /** Decides which values are stored as dates. */
    interface DateRule {
        /** Null if the text or object is not stored as a date. {@code field} changes after the call, so copy it to keep it. */
        @Nullable
        Instant storedDate(FieldPath field, JsonNode value);
    }

    BsonEncoder(DateRule dates) {
        this.dates = dates;
    }

    static String storedName(String topLevelName) {
        return topLevelName.equals("_id") ? SOURCE_ID : topLevelName;
    }

    /** A document with one field of Sluice's own, followed by the record's. Throws a {@code ProblemException}. */
    RawBsonDocument encode(String ownName, String ownValue, ObjectNode record) {
        if (record.has("_id") && record.has(SOURCE_ID)) {
            throw reservedName(SOURCE_ID);
        }
        buffer.truncateToPosition(0);
        path.clear();
        stored.names().clear();
        var out = new BsonBinaryWriter(buffer);
        out.writeStartDocument();
        out.writeString(ownName, ownValue);
        for (Map.Entry<String, JsonNode> field : record.properties()) {
            String name = storedName(field.getKey());
            if (name.equals(ownName)) {
                throw reservedName(ownName);
            }
            field(out, name, field);
        }
        out.writeEndDocument();
        if (buffer.getSize() > MAX_BYTES) {
            throw new ProblemException(refused(
                    "the record is larger than the 15 MiB that Sluice stores in MongoDB",
                    "Remove or shorten its largest fields."));
        }
        return new RawBsonDocument(buffer.toByteArray());
    }

    private void field(BsonBinaryWriter out, String name, Map.Entry<String, JsonNode> field) {
        path.add(new FieldKey.Part.Name(field.getKey()));
        if (name.indexOf('\0') >= 0 || !Values.isValidUnicode(name)) {
            throw refusal(field.getValue(), "stands under a name that MongoDB cannot store", "Rename the field.");
        }
        out.writeName(name);
        stored.names().add(name);
        value(out, field.getValue());
        stored.names().removeLast();
        path.removeLast();
    }

    private void value(BsonBinaryWriter out, JsonNode value) {
        if (path.size() > MAX_DEPTH) {
            throw refusal(value, "is nested too deeply for MongoDB", "Flatten the record.");
        }
        Instant date = value.isTextual() || value.isObject() ? dates.storedDate(stored, value) : null;
        if (date != null) {
            out.writeDateTime(date.toEpochMilli());
            return;
        }
        switch (value.getNodeType()) {
            case OBJECT -> object(out, value);
            case ARRAY -> {
                out.writeStartArray();
                for (int i = 0; i < value.size(); i++) {
                    path.add(new FieldKey.Part.Index(i));
                    value(out, value.get(i));
                    path.removeLast();
                }
                out.writeEndArray();
            }
            case NUMBER -> number(out, value);
            case BOOLEAN -> out.writeBoolean(value.booleanValue());
            case NULL, MISSING -> out.writeNull();
            case STRING, BINARY, POJO -> {
                if (!Values.isValidUnicode(value.asText())) {
                    throw refusal(value, "holds half of a character", "Correct the text.");
                }
                out.writeString(value.asText());
            }
        }
    }

    private void object(BsonBinaryWriter out, JsonNode value) {
        String id = ExtendedJson.objectId(value);
        Instant date = ExtendedJson.date(value);
        if (id != null) {
            out.writeObjectId(new ObjectId(id));
        } else if (date != null) {
            out.writeString(date.toString());
        } else {
            out.writeStartDocument();
            value.properties().forEach(field -> field(out, field.getKey(), field));
            out.writeEndDocument();
        }
    }

    private void number(BsonBinaryWriter out, JsonNode value) {
        if (value.isDouble() || value.isFloat()) {
            out.writeDouble(value.doubleValue());
        } else if (value.isIntegralNumber() && value.canConvertToInt()) {
            out.writeInt32(value.intValue());
        } else if (value.isIntegralNumber() && value.canConvertToLong()) {
            out.writeInt64(value.longValue());
        } else {
            out.writeDecimal128(decimal(value));
        }
    }

    private Decimal128 decimal(JsonNode value) {
        BigDecimal number = value.decimalValue();
        // The driver takes every number apart bit by bit, which costs more than the rest of a row.
        if (number.precision() <= DIGITS_OF_ANY_LONG && number.scale() >= 0 && number.scale() <= EXPONENT_BIAS) {
            long digits = number.unscaledValue().longValue();
            long exponent = (long) (EXPONENT_BIAS - number.scale()) << EXPONENT_SHIFT;
            return Decimal128.fromIEEE754BIDEncoding(
                    digits < 0 ? exponent | Long.MIN_VALUE : exponent, Math.abs(digits));
        }
        try {
            return new Decimal128(number);
        } catch (NumberFormatException e) {
            throw refusal(
                    value,
                    "is a number that MongoDB cannot hold exactly",
                    "MongoDB keeps 34 digits. Cast the field to string to keep them all, or to double to round it.");
        }
    }

    private ProblemException refusal(JsonNode value, String complaint, String advice) {
        return badValue(new FieldKey(path), value, complaint, advice);
    }

    private static ProblemException reservedName(String name) {
        return new ProblemException(refused(
                        "the record has a field " + name + ", a name that Sluice needs in this collection",
                        "Rename or remove the field with a step.")
                .withField(name));
    }
}
