package dev.sluice.domain.format.document;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.ResourceScope;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.RowCursor;
import dev.sluice.domain.format.spi.UnreadPart;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The expected fields that lie on the parents of a document's records. A parent's value may follow any number of
 * records, so the values are collected in a pass of their own, when the first record lacks a field. They wait in one
 * temporary file for each level of parents. One thread uses an instance, for all passes over one file.
 */
public final class ParentFields {
    /** The key, in an unreadable row's context, of the fields that its record is to get. */
    private static final String CONTEXT = "parentFields";

    private final ExpectedFields expected;
    private final ResourceScope resources;
    private final IOConsumer<IOConsumer<Parent>> scan;
    private @Nullable Map<Integer, Path> levels;

    /**
     * One parent's expected fields.
     *
     * @param level how many parents lie around it
     * @param number its position among all parents, in the order in which they start
     * @param broken for each name whose value cannot be read, its line
     */
    public record Parent(int level, long number, ObjectNode values, Map<String, Long> broken) {}

    /** {@code scan} reads the file, and reports each parent that has an expected field when that parent ends. */
    ParentFields(ExpectedFields expected, ResourceScope resources, IOConsumer<IOConsumer<Parent>> scan) {
        this.expected = expected;
        this.resources = resources;
        this.scan = scan;
    }

    /** Gives a row the fields that it lacks. An unreadable row keeps them in its context, for {@link #keptIn}. */
    public static FileRow add(FileRow row, ObjectNode fields) {
        if (row instanceof FileRow.Parsed parsed) {
            fields.forEachEntry((name, value) -> parsed.record().putIfAbsent(name, value.deepCopy()));
        }
        return row instanceof FileRow.Unreadable unreadable && !fields.isEmpty()
                ? unreadable.with(CONTEXT, fields)
                : row;
    }

    /** A copy of the fields that an unreadable row's parents had, from the dialect in its failure log. */
    public static ObjectNode keptIn(FileOptions dialect) {
        return dialect.values().get(CONTEXT) instanceof ObjectNode fields ? fields.deepCopy() : Json.object();
    }

    /** The dialect without those fields. */
    public static FileOptions removedFrom(FileOptions dialect) {
        return dialect.filtered(name -> !name.equals(CONTEXT));
    }

    /** The rows, each with the fields that it lacks and that its parents have. */
    RowCursor addTo(DocumentCursor rows) {
        return expected.fields().isEmpty() ? rows : new Pass(rows);
    }

    private Map<Integer, Path> levels() throws IOException {
        if (levels == null) {
            Map<Integer, Path> files = new HashMap<>();
            Map<Integer, SequenceWriter> writers = new HashMap<>();
            try (var open = new ResourceScope()) {
                scan.accept(parent -> {
                    SequenceWriter writer = writers.get(parent.level());
                    if (writer == null) {
                        Path file = resources.temporaryFile();
                        writer = open.add(Json.MAPPER
                                .writer()
                                .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                                .writeValues(file.toFile()));
                        files.put(parent.level(), file);
                        writers.put(parent.level(), writer);
                    }
                    writer.write(parent);
                });
            }
            levels = files;
        }
        return levels;
    }

    /** Serves one pass over the rows, in their order. */
    private final class Pass implements RowCursor {
        private final DocumentCursor rows;
        private final ResourceScope open = new ResourceScope();
        private final Map<Integer, MappingIterator<Parent>> readers = new HashMap<>();
        private final Map<Integer, Parent> current = new HashMap<>();

        Pass(DocumentCursor rows) {
            this.rows = open.add(rows);
        }

        /** A row's own value wins, and then the nearest parent's. */
        @Override
        public @Nullable FileRow next() throws IOException {
            FileRow row = rows.next();
            List<Long> parents = rows.parents();
            if (row == null || parents.isEmpty() || (levels != null && levels.isEmpty())) {
                return row;
            }
            Set<String> present = row instanceof FileRow.Parsed parsed
                    ? expected.among(parsed.record()::fieldNames)
                    : new HashSet<>();
            ObjectNode fields = Json.object();
            for (int level = parents.size() - 1; level >= 0 && !present.containsAll(expected.fields()); level--) {
                Parent parent = find(level, parents.get(level));
                if (parent != null) {
                    requireReadable(
                            parent,
                            name -> present.contains(expected.fieldOf(name).orElse(name)));
                    parent.values().forEachEntry((name, value) -> {
                        if (present.add(expected.fieldOf(name).orElse(name))) {
                            fields.set(name, value);
                        }
                    });
                }
            }
            return add(row, fields);
        }

        @Override
        public List<UnreadPart> unreadParts() {
            return rows.unreadParts();
        }

        @Override
        public void close() throws IOException {
            open.close();
        }

        private static void requireReadable(Parent parent, Predicate<String> unneeded) throws BadFileException {
            for (Map.Entry<String, Long> field : parent.broken().entrySet()) {
                if (!unneeded.test(field.getKey())) {
                    throw new BadFileException("The value of \"" + field.getKey() + "\" on line " + field.getValue()
                            + " belongs to the records beside it, and cannot be read."
                            + " Correct the file and send it again.");
                }
            }
        }

        private @Nullable Parent find(int level, long number) throws IOException {
            Path file = levels().get(level);
            if (file == null) {
                return null;
            }
            MappingIterator<Parent> reader = readers.get(level);
            if (reader == null) {
                reader = open.add(Json.MAPPER.readerFor(Parent.class).<Parent>readValues(file.toFile()));
                readers.put(level, reader);
            }
            Parent parent = current.get(level);
            while ((parent == null || parent.number() < number) && reader.hasNextValue()) {
                parent = reader.nextValue();
                current.put(level, parent);
            }
            return parent != null && parent.number() == number ? parent : null;
        }
    }
}
