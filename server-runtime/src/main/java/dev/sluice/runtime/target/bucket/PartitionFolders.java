package dev.sluice.runtime.target.bucket;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.target.BucketKind.Partition;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.table.TableCells;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Names a target's partitions as Hive does. Query engines read such a folder as a column, so it may not hide a field. */
final class PartitionFolders {
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final String OTHER_NAME = "by_";
    // MinIO stores folders as directories, whose names are limited in length.
    private static final int MAX_FOLDER_BYTES = 250;

    private final Partition partition;
    private final String name;

    /** The field whose values name the folders, if the folders have exactly its name. */
    private final @Nullable String field;

    PartitionFolders(Partition partition) {
        this.partition = partition;
        if (partition instanceof Partition.ByField(FieldKey key)) {
            // Query engines differ in how they read escapes in a name, and skip folders that start with _ or a dot.
            name = key.topLevelName()
                    .orElseGet(() -> key.toString().replaceFirst("^\\$\\.?", ""))
                    .replaceAll("[^\\p{L}\\p{N}_.-]", "_")
                    .replaceFirst("^[_.]", OTHER_NAME);
            field = key.topLevelName().filter(name::equals).orElse(null);
        } else {
            name = "date";
            field = null;
        }
    }

    /** Whether a reader gets this field's value from the folder's name. */
    boolean holds(String column) {
        return column.equals(field);
    }

    /** Whether a folder of the usual name would hide this field. Query engines ignore the case of names. */
    boolean wouldHide(String column) {
        return field == null && column.equalsIgnoreCase(name);
    }

    /**
     * The delivery's folder with its slash, or nothing. Throws a {@code ProblemException} if its value cannot name one.
     *
     * @param nameTaken whether other records of the target are known to have a field that the usual name would hide
     */
    String of(Delivery delivery, boolean nameTaken) {
        if (partition instanceof Partition.None) {
            return "";
        }
        boolean taken = nameTaken || delivery.data().propertyStream().anyMatch(each -> wouldHide(each.getKey()));
        String start = taken ? OTHER_NAME + name + "=" : name + "=";
        if (!(partition instanceof Partition.ByField(FieldKey key))) {
            return start + LocalDate.ofInstant(delivery.metadata().receivedAt(), ZoneOffset.UTC) + "/";
        }
        JsonNode value = key.read(delivery.data());
        String folder = start + (value.isNull() ? NO_VALUE : escape(TableCells.text(key.toString(), value)));
        if (value.isContainerNode()
                || value.asText().equals(NO_VALUE)
                || folder.getBytes(StandardCharsets.UTF_8).length > MAX_FOLDER_BYTES) {
            throw badValue(key, value, "cannot name a partition", "Give the field a short, plain value.");
        }
        return folder + "/";
    }

    /** Gives a record that was read from the object {@code key} the field that only its folder holds. */
    void restore(String key, ObjectNode record) {
        String[] path = key.split("/", -1);
        if (field != null && !record.has(field) && path.length > 1 && path[path.length - 2].startsWith(name + "=")) {
            String value = path[path.length - 2].substring(name.length() + 1);
            record.put(field, value.equals(NO_VALUE) ? null : URLDecoder.decode(value, StandardCharsets.UTF_8));
        }
    }

    private static String escape(String text) {
        // DuckDB reads the unescaped word as a null.
        return text.equalsIgnoreCase("null")
                ? "%%%X%s".formatted((int) text.charAt(0), text.substring(1))
                : URLEncoder.encode(text, StandardCharsets.UTF_8)
                        .replace("+", "%20")
                        .replace("*", "%2A");
    }
}
