package dev.sluice.runtime.target;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.runtime.target.Destination.Keys;
import dev.sluice.runtime.target.Destination.Shape;
import dev.sluice.runtime.target.GeneratedRecords.Column;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntSupplier;

/**
 * The round-trip property. Each generated record is read back as it went in, or failed with a reason, and the outcome is
 * the same wherever the batches end. A record of ordinary values may not fail.
 */
final class RoundTrip {
    private final Destination destination;
    private final Opener opener;
    private final Random random;
    private final Column key;
    private final GeneratedRecords records;

    interface Opener {
        TargetWriter open(PipelineIds ids, String target, String schemaFields) throws Exception;
    }

    /** Both maps are by the record's field {@code n}. */
    private record Outcome(Map<Integer, Problem> failed, Map<Integer, JsonNode> held) {}

    /** {@code key} is null for a target without {@code keyFields}. */
    RoundTrip(Destination destination, Opener opener, long seed, boolean typed, Column key) {
        this.destination = destination;
        this.opener = opener;
        this.random = new Random(seed);
        this.key = key;
        this.records = GeneratedRecords.of(random, typed, key);
    }

    void check() throws Exception {
        Outcome oneByOne = load("one by one", () -> 1);
        for (Outcome other : List.of(
                load("in one batch", records.samples()::size),
                load("in random batches", () -> random.nextInt(1, 16)))) {
            assertThat(other.failed().keySet())
                    .as("the records that fail in batches, and one by one")
                    .isEqualTo(oneByOne.failed().keySet());
            other.held()
                    .forEach((n, row) -> assertThat(Values.equal(
                                    withoutNulls(row),
                                    withoutNulls(oneByOne.held().get(n))))
                            .as(
                                    "held in batches: %s%nheld one by one: %s",
                                    row, oneByOne.held().get(n))
                            .isTrue());
        }
    }

    private Outcome load(String cut, IntSupplier batchSize) throws Exception {
        var ids = new PipelineIds("o", "p", UUID.randomUUID().toString());
        Destination.Place place =
                destination.newPlace().apply("r" + ids.pipelineId().substring(0, 8));
        ObjectNode target = Json.read(place.target(), ObjectNode.class);
        if (key != null) {
            target.putArray("keyFields").add(key.name());
        }
        List<Delivery> deliveries = records.samples().stream()
                .map(sample -> delivery(ids, sample.record()))
                .toList();
        var outcome = new Outcome(new TreeMap<>(), new TreeMap<>());
        for (int from = 0, to; from < deliveries.size(); from = to) {
            to = Math.min(deliveries.size(), from + batchSize.getAsInt());
            for (DeliveryFailure failure :
                    opener.open(ids, target.toString(), records.schemaFields()).deliver(deliveries.subList(from, to))) {
                outcome.failed().put(number(failure.delivery().data()), failure.problem());
            }
        }
        for (JsonNode row : place.reader().call()) {
            assertThat(outcome.held().put(number(row), row))
                    .as("%s: a second copy of %s", cut, row)
                    .isNull();
        }
        assertThat(faults(outcome)).as(cut).isEmpty();
        return outcome;
    }

    private List<String> faults(Outcome outcome) {
        List<String> faults = new ArrayList<>();
        outcome.failed().forEach((n, problem) -> {
            if (records.samples().get(n).ordinary()
                    || problem.type() != Problem.Type.TARGET_REFUSED
                    || problem.message().isBlank()) {
                faults.add("record %d may not fail with %s: %s".formatted(n, problem.type(), problem.message()));
            }
        });
        Map<Integer, JsonNode> expected = expected(outcome);
        if (!expected.keySet().equals(outcome.held().keySet())) {
            faults.add(
                    "the records %s are held, not %s".formatted(outcome.held().keySet(), expected.keySet()));
            return faults;
        }
        expected.forEach((n, record) -> {
            for (Column column : records.columns()) {
                JsonNode given = record.path(column.name());
                JsonNode held = outcome.held().get(n).path(column.name());
                if (!isSame(column, given, held)) {
                    faults.add(
                            "record %d: %s went in as %s and came back as %s".formatted(n, column.name(), given, held));
                }
            }
        });
        return faults;
    }

    /** What the records that did not fail leave behind, applied one by one. */
    private Map<Integer, JsonNode> expected(Outcome outcome) {
        Map<Object, ObjectNode> byKey = new HashMap<>();
        for (GeneratedRecords.Sample sample : records.samples()) {
            ObjectNode record = sample.record();
            if (!outcome.failed().containsKey(number(record))) {
                JsonNode identity = record.path(key == null ? "n" : key.name());
                byKey.merge(
                        identity.isNumber() ? identity.decimalValue().stripTrailingZeros() : identity,
                        record,
                        (earlier, later) -> destination.keys() == Keys.MERGE
                                ? earlier.deepCopy().setAll(later)
                                : later);
            }
        }
        Map<Integer, JsonNode> expected = new TreeMap<>();
        byKey.values().forEach(record -> expected.put(number(record), record));
        return expected;
    }

    private boolean isSame(Column column, JsonNode given, JsonNode held) {
        boolean documents = destination.shape() == Shape.DOCUMENTS;
        if (isAbsent(given) || isAbsent(held)) {
            return documents ? given.equals(held) : isAbsent(given) && isAbsent(held);
        }
        if (documents && given.getNodeType() != held.getNodeType()) {
            return false;
        }
        String text = Values.text(held);
        try {
            if (column.type() == FieldType.TIMESTAMP) {
                return OffsetDateTime.parse(text.replace(' ', 'T'))
                        .toInstant()
                        .equals(Instant.parse(given.asText()).truncatedTo(finest(column, destination.finestInstant())));
            } else if (column.type() == FieldType.TIME) {
                return LocalTime.parse(text)
                        .equals(LocalTime.parse(given.asText()).truncatedTo(finest(column, destination.finestTime())));
            } else if (column.type() == FieldType.DATE) {
                return text.replace("T00:00:00Z", "").equals(given.asText());
            } else if (given.isDouble()) {
                return Double.parseDouble(text) == given.doubleValue();
            } else if (given.isNumber()) {
                return new BigDecimal(text).compareTo(given.decimalValue()) == 0;
            } else if (given.isContainerNode()) {
                return Values.equal(given, held.isTextual() ? Json.parse(text) : held);
            }
        } catch (DateTimeParseException | NumberFormatException | MalformedJsonException e) {
            return false;
        }
        boolean formula = destination.shape() == Shape.CSV && given.asText().matches("(?s)[=+\\-@\\t\\r].*");
        return text.equals((formula ? "'" : "") + given.asText());
    }

    /** A key is never cut. */
    private ChronoUnit finest(Column column, ChronoUnit ofTarget) {
        return column.equals(key) ? ChronoUnit.NANOS : ofTarget;
    }

    private static boolean isAbsent(JsonNode value) {
        return value.isNull() || value.isMissingNode();
    }

    private static JsonNode withoutNulls(JsonNode row) {
        return ((ObjectNode) row).deepCopy().removeNulls();
    }

    private static int number(JsonNode record) {
        return new BigDecimal(record.path("n").asText()).intValueExact();
    }

    /** The records are the rows of one file, so all arrived at the same moment. */
    private static Delivery delivery(PipelineIds ids, ObjectNode record) {
        var row = new MessageId.Row(ids.pipelineId() + "-", number(record) + 1);
        return new Delivery(
                new DeliveryId(row, "t", 1), Metadata.ofEvent(ids, row.toString(), Instant.EPOCH), record.deepCopy());
    }
}
