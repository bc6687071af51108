package dev.sluice.runtime.target.bucket;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.target.BucketKind.BucketTarget;
import dev.sluice.domain.target.BucketKind.Partition;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;

/** Writes one object for each batch and partition. Its name derives from its deliveries, so a retry rewrites it. */
final class BucketWriter implements TargetWriter {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";
    // MinIO stores folders as directories, whose names are limited in length.
    private static final int MAX_FOLDER_LENGTH = 250;
    private static final int DIGEST_LENGTH = 12;

    private final BucketFolder folder;
    private final BucketTarget target;
    private final LivePipeline pipeline;
    private final WrittenObjects written;
    private final ObjectEncoder encoder;
    private final String extension;

    /** Identifies the pipeline, the folder and the format in {@link WrittenObjects}. */
    private final String location;

    BucketWriter(BucketFolder folder, BucketTarget target, LivePipeline pipeline, WrittenObjects written) {
        this.folder = folder;
        this.target = target;
        this.pipeline = pipeline;
        this.written = written;
        this.encoder = ObjectEncoder.of(target.format(), pipeline.pipeline().schema());
        this.extension = target.format().name().toLowerCase(Locale.ROOT);
        this.location = Digests.sha256(pipeline.id(), folder.endpoint(), folder.bucket(), folder.prefix(), extension);
    }

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries) {
        Set<String> present;
        try {
            present = written.alreadyWritten(location, deliveries, folder::mayContain);
        } catch (ProblemException e) {
            return DeliveryFailure.ofAll(deliveries, e.problem(), Duration.ZERO);
        }
        List<DeliveryFailure> failures = new ArrayList<>();
        Map<String, List<Delivery>> partitions = new LinkedHashMap<>();
        DeliveryFailure.filterAccepted(
                deliveries.stream()
                        .filter(delivery -> present.isEmpty() || !present.contains(delivery.id()))
                        .toList(),
                delivery -> partitions
                        .computeIfAbsent(partition(delivery), _ -> new ArrayList<>())
                        .add(delivery),
                failures::add);
        Problem outage = null;
        for (Map.Entry<String, List<Delivery>> partition : partitions.entrySet()) {
            ObjectEncoder.Encoded object = Uncheck.get(() -> encoder.encode(partition.getValue(), failures::add));
            try {
                if (outage == null && !object.deliveries().isEmpty()) {
                    write(partition.getKey(), object);
                }
            } catch (ProblemException e) {
                outage = e.problem();
            }
            if (outage != null) {
                failures.addAll(DeliveryFailure.ofAll(object.deliveries(), outage, Duration.ZERO));
            }
        }
        return failures;
    }

    TargetDriver.Contents latest(int limit) {
        List<JsonNode> records = new ArrayList<>();
        for (String key : written.newest(location, limit)) {
            if (records.size() < limit) {
                folder.read(key, encoder).reversed().stream()
                        .limit(limit - records.size())
                        .forEach(records::add);
            }
        }
        return new TargetDriver.Contents(folder.bucket() + "/" + folder.prefix(), written.records(location), records);
    }

    private void write(String partition, ObjectEncoder.Encoded object) {
        Delivery first = object.deliveries().getFirst();
        String digest =
                Digests.sha256(object.deliveries().stream().map(Delivery::id).toArray(String[]::new));
        String key = folder.prefix() + partition + TIME.format(first.metadata().receivedAt()) + "-"
                + first.metadata().messageId().toString().replaceAll("[^\\w-]", "_") + "-"
                + digest.substring(0, DIGEST_LENGTH)
                + "." + extension;
        folder.put(key, object.content().toByteArray(), target.format().contentType());
        written.add(location, pipeline.id(), key, object.deliveries());
    }

    /** Folders are named as Hive names them, which query engines read as a column. */
    private String partition(Delivery delivery) {
        return switch (target.partition()) {
            case Partition.None _ -> "";
            case Partition.ByDate _ ->
                "date=" + LocalDate.ofInstant(delivery.metadata().receivedAt(), ZoneOffset.UTC) + "/";
            case Partition.ByField(FieldKey key) -> {
                JsonNode value = key.read(delivery.data());
                String name = escape(key.toString().replaceFirst("^\\$\\.", "")) + "="
                        + (Values.isEmpty(value) ? NO_VALUE : escape(Values.text(value)));
                if (value.isContainerNode() || name.length() > MAX_FOLDER_LENGTH) {
                    throw badValue(key, value, "cannot name a partition", "Give the field a short, plain value.");
                }
                yield name + "/";
            }
        };
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A");
    }
}
