package dev.sluice.runtime.target;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.ValueFormat;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Seeded records for {@link RoundTrip}. Each has its position in the field {@code n}. Every listed value occurs at least
 * once. A target must deliver a record of ordinary values, and may refuse one that has an awkward value.
 */
record GeneratedRecords(List<Column> columns, List<Sample> samples) {
    static final String KEY = "key";

    private static final int ORDINARY_RECORDS = 24;
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long END_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private static final List<String> TEXTS = List.of(
            "plain",
            " padded ",
            "東京 مرحبا 😀",
            "a,\"b\";\n\tc\r\nd",
            "\\N",
            "NULL",
            "01234",
            "1234",
            "1e3",
            "true",
            "=1+1",
            "+46 8 123",
            "-x",
            "@SUM(A1)",
            "\t=1",
            "'quoted",
            "$price",
            "{\"a\": 1}",
            "05/06/2026",
            "2026-03-15T18:00:00+02:00");
    private static final List<String> AWKWARD_TEXTS = List.of("a\0b", "half \ud83d");
    private static final List<String> DECIMALS = List.of("0", "0.10", "-19.99", "1E+3", "9007199254740993.000000001");
    private static final List<String> AWKWARD_DECIMALS = List.of(
            "0.0000000001234",
            "1E-30",
            "1E-400",
            "1E+400",
            "-123456789012345678901234567890",
            "0.12345678901234567890123456789012345678",
            "1234567890123456789012345678901234567890.5");

    /** {@code type} is null for a field that the schema does not name. */
    record Column(
            String name,
            FieldType type,
            List<JsonNode> ordinary,
            List<JsonNode> awkward,
            Function<Random, JsonNode> random) {}

    record Sample(ObjectNode record, boolean ordinary) {}

    /** Keys that repeat, and keys that differ although some target could take them for one. */
    static List<Column> keys() {
        return List.of(
                key(FieldType.INT, List.of("7", "007", "-7", "9007199254740992", "9007199254740993"), List.of()),
                key(FieldType.DECIMAL, List.of("1", "1.00", "1.01", "10", "1E+1"), List.of("1E-30", "2E-30")),
                key(FieldType.DATE, List.of("2026-03-15", "2026-03-16", "1582-10-10"), List.of()),
                key(
                        FieldType.TIMESTAMP,
                        List.of("2026-03-15T09:00:00Z", "2026-03-15T11:00:00+02:00", "2026-03-15T09:00:00.001Z"),
                        List.of("2026-03-15T09:00:00.000001Z", "2026-03-15T09:00:00.000000001Z")),
                new Column(KEY, null, texts(List.of("7", "007", "a", "A", "a ", "😀")), json("null", "\"\""), null));
    }

    /** {@code key} is null for records without one. */
    static GeneratedRecords of(Random random, boolean typed, Column key) {
        List<Column> columns = new ArrayList<>(typed ? typedColumns() : untypedColumns());
        if (key != null) {
            columns.add(key);
        }
        List<Sample> samples = new ArrayList<>();
        for (int i = 0; i < ORDINARY_RECORDS; i++) {
            ObjectNode record = randomRecord(random, columns);
            for (Column column : columns) {
                if (i < column.ordinary().size()) {
                    record.set(column.name(), column.ordinary().get(i));
                }
            }
            samples.add(new Sample(record, true));
        }
        for (Column column : columns) {
            for (JsonNode value : column.awkward()) {
                samples.add(new Sample(randomRecord(random, columns).set(column.name(), value), false));
            }
        }
        Collections.shuffle(samples, random);
        for (int n = 0; n < samples.size(); n++) {
            samples.get(n).record().put("n", n);
        }
        return new GeneratedRecords(columns, samples);
    }

    String schemaFields() {
        return Json.text(columns.stream()
                .filter(column -> column.type() != null)
                .map(column -> Json.object()
                        .put("name", column.name())
                        .put("type", column.type().code()))
                .toList());
    }

    private static ObjectNode randomRecord(Random random, List<Column> columns) {
        ObjectNode record = Json.object();
        for (Column column : columns) {
            int kind = column.name().equals(KEY) ? 2 : random.nextInt(6);
            if (kind == 0) {
                record.putNull(column.name());
            } else if (kind > 1 && !column.ordinary().isEmpty()) {
                record.set(
                        column.name(),
                        kind > 3 && column.random() != null
                                ? column.random().apply(random)
                                : column.ordinary()
                                        .get(random.nextInt(column.ordinary().size())));
            }
        }
        return record;
    }

    private static List<Column> typedColumns() {
        return Stream.of(FieldType.values()).map(GeneratedRecords::typedColumn).toList();
    }

    private static Column typedColumn(FieldType type) {
        return switch (type) {
            case STRING -> typed(type, TEXTS, AWKWARD_TEXTS, random -> Long.toString(random.nextLong(), 36));
            case INT ->
                typed(type, List.of("0", "-1", "" + Long.MIN_VALUE, "" + Long.MAX_VALUE), List.of(), Random::nextLong);
            case DECIMAL -> typed(type, DECIMALS, AWKWARD_DECIMALS, GeneratedRecords::decimal);
            case DOUBLE ->
                typed(
                        type,
                        List.of("0.1", "-1E-7", "4.9E-324", "" + Double.MAX_VALUE),
                        List.of(),
                        Random::nextGaussian);
            case BOOLEAN -> typed(type, List.of("true", "false"), List.of(), Random::nextBoolean);
            case DATE ->
                typed(
                        type,
                        List.of("0001-01-01", "1582-10-10", "1969-12-31", "2024-02-29", "9999-12-31"),
                        List.of(),
                        random -> LocalDate.ofEpochDay(random.nextLong(FIRST_DAY, END_DAY)));
            case TIME ->
                typed(
                        type,
                        List.of("00:00", "07:10:05.25", "23:59:59.999999999"),
                        List.of(),
                        random -> LocalTime.ofNanoOfDay(random.nextLong(LocalTime.MAX.toNanoOfDay())));
            case TIMESTAMP ->
                typed(
                        type,
                        List.of(
                                "0001-01-01T00:00:00Z",
                                "1582-10-10T12:00:00.5Z",
                                "1969-12-31T23:59:59.999999999Z",
                                "2026-03-15T18:00:00+02:00",
                                "2026-12-31T23:59:59.9999995Z",
                                "9999-12-31T23:59:59.999999999Z"),
                        List.of(),
                        random -> Instant.ofEpochSecond(
                                86_400 * random.nextLong(FIRST_DAY, END_DAY) + random.nextInt(86_400),
                                random.nextInt(1_000_000_000)));
        };
    }

    private static List<Column> untypedColumns() {
        return List.of(
                new Column(
                        "words",
                        null,
                        texts(Stream.concat(TEXTS.stream(), Stream.of("")).toList()),
                        texts(AWKWARD_TEXTS),
                        null),
                new Column(
                        "amount",
                        null,
                        json(Stream.concat(DECIMALS.stream(), Stream.of("7", "" + Long.MIN_VALUE))
                                .toArray(String[]::new)),
                        json(AWKWARD_DECIMALS.toArray(String[]::new)),
                        random -> DecimalNode.valueOf(decimal(random))),
                new Column("flag", null, json("true", "false"), List.of(), null),
                new Column(
                        "nested",
                        null,
                        json(
                                "{}",
                                "[]",
                                "[1, null, \"😀\", [0.10]]",
                                "{\"a.b\": {\"$c\": 12345678901234567890.123, \"\": null}}"),
                        json("[\"a\\u0000b\"]", "{\"a\\u0000b\": 1}", "[1E+400]"),
                        null),
                // A target that has typed columns may refuse a value that is unlike the first.
                new Column(
                        "mixed",
                        null,
                        List.of(),
                        json("1234", "\"01234\"", "1.5", "\"1.50\"", "true", "\"yes\"", "\"\"", "[1]", "\"[1]\""),
                        null));
    }

    private static Column typed(
            FieldType type, List<String> ordinary, List<String> awkward, Function<Random, Object> random) {
        return new Column(
                "a_" + type.code(),
                type,
                converted(type, ordinary),
                converted(type, awkward),
                random.andThen(
                        value -> converted(type, List.of(value.toString())).getFirst()));
    }

    private static Column key(FieldType type, List<String> ordinary, List<String> awkward) {
        return new Column(KEY, type, converted(type, ordinary), converted(type, awkward), null);
    }

    private static BigDecimal decimal(Random random) {
        return BigDecimal.valueOf(random.nextLong(), random.nextInt(10));
    }

    /** The values as the engine hands them to a target. */
    private static List<JsonNode> converted(FieldType type, List<String> values) {
        return texts(values).stream()
                .map(value -> type.convert("value", value, ValueFormat.PLAIN))
                .toList();
    }

    private static List<JsonNode> texts(List<String> values) {
        return values.stream().<JsonNode>map(TextNode::valueOf).toList();
    }

    private static List<JsonNode> json(String... values) {
        return Stream.of(values).map(value -> Json.read(value, JsonNode.class)).toList();
    }
}
