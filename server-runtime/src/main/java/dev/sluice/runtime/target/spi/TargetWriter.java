package dev.sluice.runtime.target.spi;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Delivers batches to one target. It is called from many threads, and tries once: the caller waits and retries. A
 * delivery may be given again, with the same id.
 */
public interface TargetWriter {
    /** Returns the deliveries that failed; all others are stored. A fault of the target is never thrown. */
    List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects) throws InterruptedException;

    default List<DeliveryFailure> deliver(List<Delivery> deliveries) throws InterruptedException {
        return deliver(deliveries, EffectListener.NONE);
    }

    /** The failures that can be foreseen without storing anything, such as a field that has no column. */
    default List<DeliveryFailure> check(List<Delivery> deliveries) throws InterruptedException {
        return List.of();
    }

    /**
     * By name, the types by which the target reads text into the columns that it has now. Throws an {@code ApiException}
     * if the target cannot be asked.
     */
    default Map<String, FieldType> columnTypes() {
        return Map.of();
    }

    /** Opens the targets of pipelines. It is called for each try, so that a corrected connector applies at once. */
    @FunctionalInterface
    interface Opener {
        TargetWriter open(LivePipeline pipeline, String targetId);
    }

    /** A writer that fails every delivery with this problem. */
    static TargetWriter failing(Problem problem) {
        return (deliveries, _) -> DeliveryFailure.ofAll(deliveries, problem, Duration.ZERO);
    }

    /**
     * One record on its way to one target. Other deliveries may share {@code data}, so it must not be changed.
     *
     * @param revised whether the target was first offered other data under this id, as before a repair
     * @param columnFormats by field, how the record's file writes its values
     * @param load null for a record that cannot be undone, such as an event. One batch may hold several loads
     */
    record Delivery(
            DeliveryId deliveryId,
            Metadata metadata,
            ObjectNode data,
            boolean revised,
            Map<String, String> columnFormats,
            @Nullable Load load) {
        private static final DateTimeFormatter FIXED_WIDTH =
                DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);
        private static final int KEY_LENGTH = 32;
        private static final int LONGEST_PLAIN = 100;

        public Delivery(DeliveryId deliveryId, Metadata metadata, ObjectNode data) {
            this(deliveryId, metadata, data, false, Map.of(), null);
        }

        /** The delivery id as targets store it. Each call makes the text anew. */
        public String id() {
            return deliveryId.toString();
        }

        /** Text that sorts in the order in which records arrived. Targets store it, so its form is fixed. */
        public String arrivalOrder() {
            return FIXED_WIDTH.format(metadata.receivedAt()) + " " + deliveryId;
        }

        /**
         * A digest of the record's values in these fields. Throws a {@code ProblemException} if one cannot be a key.
         *
         * @param form writes a value that is not a number: as JSON where 42 and "42" are two keys, and else as plain text
         */
        public String keyDigest(List<FieldKey> keyFields, Function<JsonNode, String> form) {
            return Digests.sha256(
                            keyFields.stream().map(key -> identity(key, form)).toArray(String[]::new))
                    .substring(0, KEY_LENGTH);
        }

        private String identity(FieldKey key, Function<JsonNode, String> form) {
            JsonNode value = key.read(data);
            if (Values.isEmpty(value) || value.isContainerNode()) {
                throw badValue(
                        key,
                        value,
                        "cannot serve as the target's key",
                        "Give the field a plain value that is not empty, or take it out of keyFields.");
            }
            // To a database, 1 and 1.0 are one key.
            return value.isNumber() ? plain(value.decimalValue().stripTrailingZeros()) : form.apply(value);
        }

        private static String plain(BigDecimal number) {
            return Math.abs((long) number.scale()) < LONGEST_PLAIN ? number.toPlainString() : number.toString();
        }
    }

    /**
     * Why a delivery failed. {@code TARGET_UNAVAILABLE} is worth another try; any other problem is not.
     *
     * @param retryAfter how long the target asked Sluice to wait
     * @param suspect whether this outage may be the record's own doing, because the target answered it alone, and
     *     showed no sign of being down
     */
    record DeliveryFailure(Delivery delivery, Problem problem, Duration retryAfter, boolean suspect) {
        public DeliveryFailure(Delivery delivery, Problem problem, Duration retryAfter) {
            this(delivery, problem, retryAfter, false);
        }

        public static DeliveryFailure of(Delivery delivery, Problem problem) {
            return new DeliveryFailure(delivery, problem, Duration.ZERO);
        }

        public static List<DeliveryFailure> ofAll(List<Delivery> deliveries, Problem problem, Duration retryAfter) {
            return deliveries.stream()
                    .map(delivery -> new DeliveryFailure(delivery, problem, retryAfter))
                    .toList();
        }

        /** The deliveries for which {@code step} throws no {@code ProblemException}. The others go to {@code refused}. */
        public static List<Delivery> filterAccepted(
                List<Delivery> deliveries, Consumer<Delivery> step, Consumer<DeliveryFailure> refused) {
            List<Delivery> passed = new ArrayList<>(deliveries.size());
            for (Delivery delivery : deliveries) {
                try {
                    step.accept(delivery);
                    passed.add(delivery);
                } catch (ProblemException e) {
                    refused.accept(of(delivery, e.problem()));
                }
            }
            return passed;
        }

        public boolean isOutage() {
            return problem.type() == Problem.Type.TARGET_UNAVAILABLE;
        }
    }
}
