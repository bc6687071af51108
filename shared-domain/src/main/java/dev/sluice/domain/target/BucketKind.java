package dev.sluice.domain.target;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares the target that writes objects to an S3 bucket. */
public final class BucketKind implements TargetKind {
    private static final String EXAMPLE = "https://s3.amazonaws.com";
    private static final Setting REGION = Setting.optional("region", "Region", Input.TEXT, "");
    private static final Setting PREFIX = Setting.optional("prefix", "Folder", Input.TEXT, "prices/daily");
    private static final Setting FORMAT = Setting.choice("format", "Format", "jsonl", "csv", "parquet");
    private static final Setting PARTITION =
            Setting.optional("partitionBy", "Partition by", Input.TEXT, "date, or a field such as $.country");
    private static final Setting MAX_PARTITIONS =
            Setting.optional("maxPartitions", "Most partitions for one run", Input.NUMBER, "1000");
    private static final Setting VERBATIM =
            Setting.optional("verbatim", "Write formulas to CSV verbatim", Input.FLAG, "");
    private static final int DEFAULT_MAX_PARTITIONS = 1000;
    private static final int MAX_FOLDER_BYTES = 200;
    private static final int MAX_PREFIX_BYTES = 500;

    public record S3Connector(
            URI endpoint, String bucket, @Nullable String region, Connector.Login keys) implements Connector.Options {}

    /**
     * The settings of a target.
     *
     * @param prefix empty, or folder names that each end in a slash
     * @param verbatim whether CSV text is written as it is even if a spreadsheet would run it
     */
    public record BucketTarget(
            String prefix, ObjectFormat format, Partition partition, int maxPartitions, boolean verbatim)
            implements Target.Options {
        @Override
        public List<FieldKey> fields() {
            return partition instanceof Partition.ByField(FieldKey key) ? List.of(key) : List.of();
        }

        @Override
        public Optional<Target.PartitionLimit> partitionLimit() {
            return fields().stream().findFirst().map(key -> new Target.PartitionLimit(key, maxPartitions));
        }
    }

    public enum ObjectFormat {
        JSONL("application/x-ndjson"),
        CSV("text/csv; charset=utf-8"),
        PARQUET("application/vnd.apache.parquet");

        private final String contentType;

        ObjectFormat(String contentType) {
            this.contentType = contentType;
        }

        public String contentType() {
            return contentType;
        }
    }

    /** Which folder under the prefix a record goes to. */
    public sealed interface Partition {
        record None() implements Partition {}

        /** The day on which the record arrived, in UTC. */
        record ByDate() implements Partition {}

        record ByField(FieldKey key) implements Partition {}
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.IGNORES_REPEATS, Capability.UNDO, Capability.WRITES_OBJECTS, Capability.ADDS_COLUMNS);
    }

    @Override
    public List<Setting> connectorSettings() {
        return List.of(
                Setting.required("endpoint", "Endpoint", Input.TEXT, EXAMPLE).asLocation(),
                Setting.required("bucket", "Bucket", Input.TEXT, "").asLocation(),
                Setting.required("accessKey", "Access key", Input.SECRET, ""),
                Setting.required("secretKey", "Secret key", Input.SECRET, ""),
                REGION);
    }

    @Override
    public List<Setting> targetSettings() {
        return List.of(PREFIX, FORMAT, PARTITION, MAX_PARTITIONS, VERBATIM);
    }

    @Override
    public S3Connector connector(Spec spec) {
        URI endpoint = TargetKind.webAddress(spec.get("endpoint"), EXAMPLE);
        if (!endpoint.toString().matches("[^/]*//[^/?@#]+/?")) {
            spec.get("endpoint")
                    .refuse(
                            "endpoint must end after the host and port. The bucket and keys have settings of their own.");
        }
        String bucket = spec.get("bucket").text();
        if (!bucket.matches("[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]") || bucket.matches(".*(\\.\\.|\\.-|-\\.).*|[0-9.]+")) {
            spec.get("bucket").refuse("bucket must be 3 to 63 lower-case letters, digits, dots or hyphens.");
        }
        if (!REGION.text(spec).orElse("any").matches("[A-Za-z0-9][A-Za-z0-9_-]{0,62}")) {
            spec.get(REGION.name()).refuse("region must be a name such as eu-west-1.");
        }
        return new S3Connector(
                endpoint,
                bucket,
                REGION.text(spec).orElse(null),
                new Connector.Login(
                        TargetKind.headerText(spec.get("accessKey")),
                        new Secret(spec.get("secretKey").text())));
    }

    @Override
    public BucketTarget target(Spec spec) {
        return new BucketTarget(
                prefix(spec.get(PREFIX.name())),
                ObjectFormat.valueOf(FORMAT.chosen(spec).toUpperCase(Locale.ROOT)),
                partition(spec.get(PARTITION.name())),
                spec.get(MAX_PARTITIONS.name())
                        .optional()
                        .map(most -> most.wholeNumber(1, 1_000_000))
                        .orElse(DEFAULT_MAX_PARTITIONS),
                spec.get(VERBATIM.name()).flag(false));
    }

    /** Reads a prefix, and refuses one that could lead out of the project's folder. */
    private static String prefix(Spec spec) {
        if (spec.node().isTextual() && spec.node().textValue().isEmpty()) {
            return "";
        }
        List<String> folders = Stream.of(spec.optionalText().orElse("").split("/"))
                .filter(folder -> !folder.isEmpty())
                .toList();
        String prefix = folders.stream().map(folder -> folder + "/").collect(Collectors.joining());
        if (folders.stream()
                .anyMatch(folder -> folder.strip().matches("\\.{0,2}") || !folder.matches("[^\\\\\\p{Cntrl}]+"))) {
            spec.refuse("prefix must be plain folder names, with no . or .. and no backslash.");
        } else if (bytes(prefix) > MAX_PREFIX_BYTES
                || folders.stream().anyMatch(folder -> bytes(folder) > MAX_FOLDER_BYTES)) {
            spec.refuse("prefix is too long: at most " + MAX_FOLDER_BYTES + " bytes a folder, and " + MAX_PREFIX_BYTES
                    + " in all.");
        }
        return prefix;
    }

    private static Partition partition(Spec spec) {
        if (!spec.isPresent()) {
            return new Partition.None();
        }
        return spec.text().equals("date") ? new Partition.ByDate() : new Partition.ByField(FieldKey.parse(spec));
    }

    private static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }
}
