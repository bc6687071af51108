package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.target.BucketKind.BucketTarget;
import dev.sluice.domain.target.BucketKind.ObjectFormat;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.table.TableCells;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes one object for each batch, partition and load. Its name derives from its deliveries and their load, so a retry
 * rewrites it.
 */
final class BucketWriter implements TargetWriter {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);
    private static final int DIGEST_LENGTH = 12;
    // Bounds how long one batch waits for earlier objects to be rewritten.
    private static final int MAX_WIDENED = 1000;
    private static final Logger LOG = LoggerFactory.getLogger(BucketWriter.class);

    private final BucketFolder folder;
    private final BucketTarget target;
    private final LivePipeline pipeline;
    private final WrittenObjects written;
    private final ObjectLayouts layouts;
    private final ObjectEncoder encoder;
    private final PartitionFolders partitions;
    private final String extension;

    /** Identifies the pipeline, the folder and the format in {@link WrittenObjects} and {@link ObjectLayouts}. */
    private final String location;

    BucketWriter(
            BucketFolder folder,
            BucketTarget target,
            LivePipeline pipeline,
            WrittenObjects written,
            ObjectLayouts layouts) {
        this.folder = folder;
        this.target = target;
        this.pipeline = pipeline;
        this.written = written;
        this.layouts = layouts;
        this.encoder = ObjectEncoder.of(target);
        this.partitions = new PartitionFolders(target.partition());
        this.extension = target.format().name().toLowerCase(Locale.ROOT);
        this.location = Digests.sha256(pipeline.id(), folder.endpoint(), folder.bucket(), folder.prefix(), extension);
    }

    /** The deliveries that fit the columns, and those that do not. JSON Lines have no columns. */
    private record Admitted(List<ObjectColumn> columns, List<Delivery> deliveries, List<DeliveryFailure> refused) {}

    /** What the deliveries of one object have in common. */
    private record Group(String partition, @Nullable String load) {}

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects) {
        Map<String, Field> declared =
                declaredFields(deliveries.getFirst().deliveryId().target());
        Admitted batch;
        try {
            Map<String, Effect> present = written.alreadyWritten(location, deliveries, folder::mayContain);
            List<Delivery> missing = new ArrayList<>(deliveries.size());
            for (Delivery delivery : deliveries) {
                Effect effect = present.isEmpty() ? null : present.get(delivery.id());
                if (effect == null) {
                    missing.add(delivery);
                } else {
                    effects.report(delivery, effect);
                }
            }
            batch = admit(missing, declared);
        } catch (ProblemException e) {
            return DeliveryFailure.ofAll(deliveries, e.problem(), Duration.ZERO);
        }
        boolean nameTaken = Stream.concat(
                        declared.keySet().stream(), batch.columns().stream().map(ObjectColumn::name))
                .anyMatch(partitions::wouldHide);
        List<DeliveryFailure> failures = new ArrayList<>(batch.refused());
        Map<Group, List<Delivery>> groups = new LinkedHashMap<>();
        DeliveryFailure.filterAccepted(
                batch.deliveries(),
                delivery -> groups.computeIfAbsent(
                                new Group(
                                        partitions.of(delivery, nameTaken),
                                        delivery.load() == null
                                                ? null
                                                : delivery.load().id()),
                                _ -> new ArrayList<>())
                        .add(delivery),
                failures::add);
        List<WrittenObjects.NewObject> objects = groups.entrySet().stream()
                .map(group -> encode(group.getKey(), batch.columns(), group.getValue()))
                .toList();
        written.announce(location, pipeline.id(), objects);
        Problem outage = null;
        for (WrittenObjects.NewObject object : objects) {
            try {
                if (outage == null) {
                    written.add(
                            location,
                            pipeline.id(),
                            object,
                            folder.put(
                                    object.key(),
                                    object.content(),
                                    target.format().contentType()));
                }
            } catch (ProblemException e) {
                outage = e.problem();
            }
            if (outage != null) {
                failures.addAll(DeliveryFailure.ofAll(object.deliveries(), outage, Duration.ZERO));
            }
        }
        if (outage == null && target.format() != ObjectFormat.JSONL) {
            widenEarlierObjects();
        }
        return failures;
    }

    TargetDriver.Contents latest(int limit) {
        List<JsonNode> records = new ArrayList<>();
        for (String key : written.newest(location, limit)) {
            if (records.size() < limit) {
                read(key).reversed().stream().limit(limit - records.size()).forEach(records::add);
            }
        }
        return new TargetDriver.Contents(folder.bucket() + "/" + folder.prefix(), written.records(location), records);
    }

    BucketFolder folder() {
        return folder;
    }

    String place() {
        return folder.bucket() + "/" + folder.prefix() + "*." + extension;
    }

    LoadObjects objectsOf(Set<String> loads) {
        return written.ofLoads(location, loads);
    }

    /** A target without objects starts anew, so that a wrong first file leaves no columns behind. */
    void forgetColumnsIfEmpty() {
        if (written.isEmpty(location)) {
            layouts.forget(List.of(location));
        }
    }

    private Map<String, Field> declaredFields(String targetId) {
        Map<String, Field> fields = new LinkedHashMap<>();
        pipeline.pipeline()
                .typedFields(targetId)
                .forEach((key, field) -> key.topLevelName().ifPresent(name -> fields.put(name, field)));
        return fields;
    }

    /** New columns are stored before any object has them. If another writer adds some first, the batch is checked again. */
    private Admitted admit(List<Delivery> deliveries, Map<String, Field> declared) {
        List<DeliveryFailure> refused = new ArrayList<>();
        if (target.format() == ObjectFormat.JSONL) {
            return new Admitted(
                    List.of(),
                    DeliveryFailure.filterAccepted(
                            deliveries, delivery -> TableCells.requireUnicode(delivery.data()), refused::add),
                    refused);
        }
        while (true) {
            refused.clear();
            List<ObjectColumn> stored = storedColumns();
            var layout = new ObjectLayout(target.format() == ObjectFormat.PARQUET, stored, declared);
            List<Delivery> fitting =
                    DeliveryFailure.filterAccepted(deliveries, delivery -> layout.admit(delivery.data()), refused::add);
            List<ObjectColumn> columns = layout.columns();
            if (columns.size() == stored.size() || layouts.extend(location, stored, columns)) {
                return new Admitted(columns, fitting, refused);
            }
        }
    }

    /** Releases 1 to 3 stored no layout. Their newest object gives the first one, so that later objects are like it. */
    private List<ObjectColumn> columnsOfNewestObject() {
        List<ObjectColumn> columns = written.newest(location, 1).stream()
                .flatMap(key -> folder.read(key).stream())
                .flatMap(content -> Uncheck.apply(encoder::columns, content).stream())
                .toList();
        written.setMissingWidths(location, columns.size());
        return columns;
    }

    /**
     * Gives earlier objects the columns that came after them, because query engines take a dataset's columns from its
     * first object. The batch's records are delivered whatever happens here, and the next batch does what is left.
     */
    private void widenEarlierObjects() {
        try {
            for (String key : written.narrowerThan(location, storedColumns().size(), MAX_WIDENED)) {
                widen(key);
            }
        } catch (ProblemException e) {
            LOG.warn(
                    "Earlier objects under {} still lack a new column: {}",
                    folder.prefix(),
                    e.problem().description());
        }
    }

    /** If a column is added meanwhile, this may have overwritten an object that had it, and so starts again. */
    private void widen(String key) {
        List<ObjectColumn> columns;
        do {
            columns = storedColumns();
            Optional<byte[]> content = folder.read(key);
            if (content.isPresent() && !rewrite(key, content.get(), widened(key, content.get(), columns))) {
                return;
            }
        } while (storedColumns().size() > columns.size());
        written.setWidth(location, key, columns.size());
    }

    /** False if an undo is removing the object. An undo waits for a rewrite that has begun. */
    private boolean rewrite(String key, byte[] content, byte[] newContent) {
        if (!written.beginRewrite(location, key, content, newContent)) {
            return false;
        }
        folder.put(key, newContent, target.format().contentType());
        if (written.endRewrite(location, key)) {
            return true;
        }
        folder.remove(key);
        return false;
    }

    private byte[] widened(String key, byte[] content, List<ObjectColumn> columns) {
        try {
            return encoder.withColumns(content, writtenColumns(columns));
        } catch (IOException | RuntimeException e) {
            LOG.warn("The object {} is not as Sluice wrote it, and gets no new columns", key);
            return content;
        }
    }

    private List<ObjectColumn> storedColumns() {
        return layouts.columns(location, this::columnsOfNewestObject);
    }

    /** Pyarrow cannot open a dataset in which both a folder and a Parquet column give a field. An object needs one column. */
    private List<ObjectColumn> writtenColumns(List<ObjectColumn> columns) {
        return target.format() == ObjectFormat.PARQUET && columns.size() > 1
                ? columns.stream()
                        .filter(column -> !partitions.holds(column.name()))
                        .toList()
                : columns;
    }

    List<ObjectNode> read(String key) {
        try {
            Optional<byte[]> content = folder.read(key);
            List<ObjectNode> records = content.isEmpty() ? List.of() : encoder.records(content.get());
            records.forEach(record -> partitions.restore(key, record));
            return records;
        } catch (ProblemException | IOException e) {
            throw new ApiException(
                    ErrorCode.SERVICE_ERROR,
                    "The object " + key
                            + " could not be read. Check that the store is running, and that the object is as Sluice wrote it.");
        }
    }

    private WrittenObjects.NewObject encode(Group group, List<ObjectColumn> columns, List<Delivery> deliveries) {
        Delivery first = deliveries.getFirst();
        String digest = Digests.sha256(Stream.concat(
                        Stream.ofNullable(group.load()), deliveries.stream().map(Delivery::id))
                .toArray(String[]::new));
        String key = folder.prefix() + group.partition()
                + TIME.format(first.metadata().receivedAt()) + "-"
                + first.metadata().messageId().toString().replaceAll("[^\\w-]", "_") + "-"
                + digest.substring(0, DIGEST_LENGTH)
                + "." + extension;
        List<ObjectNode> records = deliveries.stream().map(Delivery::data).toList();
        return new WrittenObjects.NewObject(
                key, Uncheck.apply(encoder::encode, writtenColumns(columns), records), columns.size(), deliveries);
    }
}
