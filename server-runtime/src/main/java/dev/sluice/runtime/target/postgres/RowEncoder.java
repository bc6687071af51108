package dev.sluice.runtime.target.postgres;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;
import static dev.sluice.runtime.target.spi.TargetProblems.refused;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.pipeline.FieldOrigins;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.DecimalMark;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.ValueFormat;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the records of a batch into rows of one table. */
final class RowEncoder {
    private final PostgresTable table;
    private final Pipeline pipeline;
    private final List<String> keyFields;

    /** By field, for the file formats of the previous record. Empty for a field with no column. */
    private final Map<String, Optional<Slot>> slots = new HashMap<>();

    private Map<String, String> formats = Map.of();

    /** The columns of the previous row, which the next row most likely has too. */
    private List<TableColumn> previous = List.of();

    /** The current row's columns. Two fields that differ in letter case can match one. */
    private final BitSet taken = new BitSet();

    /** {@code commaLikely} is set for a number column whose text a step made, in a file that seems to have decimal commas. */
    private record Slot(TableColumn column, CellEncoder encoder, boolean commaLikely) {}

    RowEncoder(PostgresTable table, Pipeline pipeline, List<String> keyFields) {
        this.table = table;
        this.pipeline = pipeline;
        this.keyFields = keyFields;
    }

    /** Throws a {@code ProblemException} if the table cannot hold the record exactly. */
    TableRow encode(Delivery delivery) {
        if (!formats.equals(delivery.columnFormats())) {
            formats = delivery.columnFormats();
            slots.clear();
        }
        List<TableColumn> columns = new ArrayList<>(previous.size());
        List<@Nullable String> cells = new ArrayList<>(previous.size());
        taken.clear();
        for (Map.Entry<String, JsonNode> field : delivery.data().properties()) {
            Slot slot = slots.computeIfAbsent(field.getKey(), name -> slot(name, delivery))
                    .orElse(null);
            if (slot != null && !taken.get(slot.column().number())) {
                if (slot.commaLikely()
                        && field.getValue().isTextual()
                        && DecimalMark.hasUnclearPoint(field.getValue().textValue())) {
                    throw badValue(
                            FieldKey.named(field.getKey()),
                            field.getValue(),
                            "may have its point between thousands, as the file seems to have decimal commas",
                            "Give the field a type in the schema, or cast it with a format.");
                }
                taken.set(slot.column().number());
                columns.add(slot.column());
                cells.add(slot.encoder()
                        .encode(field.getValue(), delivery.metadata().file() != null));
            } else if (!field.getValue().isNull()) {
                throw withoutColumn(field.getKey(), field.getValue());
            }
        }
        if (columns.isEmpty()) {
            throw new ProblemException(refused(
                    "the record has no value for any column of " + table.name(),
                    "Fill it in, or filter such records out."));
        }
        if (!columns.equals(previous)) {
            previous = columns;
        }
        return new TableRow(delivery, previous, cells);
    }

    private Optional<Slot> slot(String field, Delivery delivery) {
        return table.column(field)
                .map(column -> new Slot(
                        column,
                        new CellEncoder(
                                field,
                                column,
                                table.own(),
                                table.columnsOf(keyFields).contains(column),
                                format(column, delivery),
                                formats.containsKey(ValueFormat.Exact.MARK),
                                holdsJson(column, delivery)),
                        formats.containsKey(DecimalMark.COMMA_LIKELY)
                                && (column.fieldType() == FieldType.INT || column.fieldType() == FieldType.DECIMAL)
                                && origins(column, delivery).keys().isEmpty()));
    }

    private ValueFormat format(TableColumn column, Delivery delivery) {
        FieldType type = column.fieldType();
        if (type == null || formats.isEmpty()) {
            return ValueFormat.PLAIN;
        }
        return origins(column, delivery).implied(type).stream()
                .filter(origin -> formats.containsKey(origin.name()))
                .map(origin -> origin.formatFor(formats))
                .findFirst()
                .orElse(ValueFormat.PLAIN);
    }

    private boolean holdsJson(TableColumn column, Delivery delivery) {
        return formats.containsKey(ValueFormat.Exact.MARK)
                && origins(column, delivery).keys().stream()
                        .map(key -> ValueFormat.Exact.jsonMark(key.firstName()))
                        .anyMatch(mark -> formats.keySet().stream().anyMatch(mark::equalsIgnoreCase));
    }

    private FieldOrigins origins(TableColumn column, Delivery delivery) {
        return new FieldOrigins(pipeline, delivery.deliveryId().target(), column.name());
    }

    private ProblemException withoutColumn(String field, JsonNode value) {
        return PostgresTable.isColumnName(field)
                ? badValue(
                        FieldKey.named(field),
                        value,
                        "has no column of its own in the table " + table.name(),
                        "Add the column, or rename or remove the field with a step.")
                : badValue(
                        FieldKey.named(field),
                        value,
                        "has a name that no column can have",
                        "Rename the field with a rename_key step, or remove it, and replay the record. "
                                + PostgresTable.NAME_RULE);
    }
}
