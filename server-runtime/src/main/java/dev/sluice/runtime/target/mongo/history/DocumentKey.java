package dev.sluice.runtime.target.mongo.history;

import dev.sluice.domain.model.schema.DateParser;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.bson.BsonArray;
import org.bson.BsonDateTime;
import org.bson.BsonDecimal128;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;

/**
 * The values that find one document.
 *
 * @param forms for each path, the forms that the value may have; first the one that is written. A date matches as text
 *     too, because a collection holds both while it is being converted
 */
public record DocumentKey(List<String> paths, List<List<BsonValue>> forms) {
    /** Reads what {@link #stored} gave. */
    public static DocumentKey of(BsonDocument stored) {
        List<String> paths = new ArrayList<>();
        List<List<BsonValue>> forms = new ArrayList<>();
        stored.forEach((path, value) -> {
            paths.add(path);
            forms.add(forms(value, value.isString() ? value.asString().getValue() : ""));
        });
        return new DocumentKey(paths, forms);
    }

    /** {@code text} is the value as the record has it. */
    public static List<BsonValue> forms(BsonValue stored, String text) {
        Instant date = DateParser.isoInstant(text);
        if (date == null || !isWholeMillis(date)) {
            return List.of(stored);
        }
        return List.of(stored, stored.isString() ? new BsonDateTime(date.toEpochMilli()) : new BsonString(text));
    }

    public static boolean isWholeMillis(Instant date) {
        return date.truncatedTo(ChronoUnit.MILLIS).equals(date);
    }

    /** What a document has at a path, or BSON's null. */
    public static BsonValue valueAt(BsonDocument document, String path) {
        int dot = path.indexOf('.');
        if (dot < 0) {
            return Objects.requireNonNullElse(document.get(path), BsonNull.VALUE);
        }
        return document.get(path.substring(0, dot)) instanceof BsonDocument inner
                ? valueAt(inner, path.substring(dot + 1))
                : BsonNull.VALUE;
    }

    /** Equal for values that MongoDB takes as equal, such as 1 and 1.0, unless a collation says more. */
    public static Object comparable(BsonValue value) {
        return switch (value) {
            case BsonDecimal128 number when !number.getValue().isFinite() -> value;
            case BsonDouble number when !Double.isFinite(number.getValue()) -> value;
            case BsonDecimal128 number -> new BigDecimal(number.getValue().toString()).stripTrailingZeros();
            case BsonDouble number -> new BigDecimal(number.getValue()).stripTrailingZeros();
            case BsonNumber number -> BigDecimal.valueOf(number.longValue()).stripTrailingZeros();
            default -> value;
        };
    }

    /** Equal for equal keys. */
    public List<Object> identity() {
        return List.of(
                paths, forms.stream().map(each -> comparable(each.getFirst())).toList());
    }

    /** Each combination of {@link #comparable} values that a document with this key may have. */
    public List<List<Object>> combinations() {
        List<List<Object>> combinations = List.of(List.of());
        for (List<BsonValue> field : forms) {
            List<List<Object>> longer = new ArrayList<>();
            for (List<Object> start : combinations) {
                for (BsonValue form : field) {
                    longer.add(new ArrayList<>(start));
                    longer.getLast().add(comparable(form));
                }
            }
            combinations = longer;
        }
        return combinations;
    }

    public BsonDocument filter() {
        var filter = new BsonDocument();
        for (int i = 0; i < paths.size(); i++) {
            List<BsonValue> field = forms.get(i);
            filter.append(
                    paths.get(i),
                    field.size() == 1
                            ? new BsonDocument("$eq", field.getFirst())
                            : new BsonDocument("$in", new BsonArray(field)));
        }
        return filter;
    }

    public RawBsonDocument stored() {
        var stored = new BsonDocument();
        for (int i = 0; i < paths.size(); i++) {
            stored.append(paths.get(i), forms.get(i).getFirst());
        }
        return new RawBsonDocument(stored, new BsonDocumentCodec());
    }
}
