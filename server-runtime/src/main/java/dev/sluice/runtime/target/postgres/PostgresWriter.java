package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.runtime.migration.PostgresRowEntriesMigration;
import dev.sluice.runtime.target.postgres.sql.ConnectionPools;
import dev.sluice.runtime.target.postgres.sql.PostgresProblems;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes batches to one table. {@code name} is the connector's.
 *
 * @param doneOnce names the steps that a process takes once for each table, and has taken; shared and thread-safe
 */
record PostgresWriter(
        ConnectionPools pools,
        Set<String> doneOnce,
        String name,
        PostgresConnector connector,
        PostgresTarget target,
        Pipeline pipeline)
        implements TargetWriter {

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects) {
        List<DeliveryFailure> failures = new ArrayList<>();
        List<Delivery> accepted = withKeys(deliveries, failures);
        if (accepted.isEmpty()) {
            return failures;
        }
        List<TableRow> loaded = new ArrayList<>();
        try (SqlSession sql = pools.borrow(connector)) {
            PostgresTable table = new TableSetup(sql, target, pipeline).prepare(accepted);
            List<TableRow> rows = encode(table, accepted, failures);
            upgradeLog(sql, table, accepted);
            var notes = new UndoTable(sql, table, target.keyFields());
            protectNotes(notes);
            load(notes, rows, effects, loaded, failures);
        } catch (SQLException e) {
            Set<DeliveryId> settled = Stream.concat(
                            loaded.stream().map(TableRow::delivery),
                            failures.stream().map(DeliveryFailure::delivery))
                    .map(Delivery::deliveryId)
                    .collect(Collectors.toSet());
            failures.addAll(DeliveryFailure.ofAll(
                    accepted.stream()
                            .filter(delivery -> !settled.contains(delivery.deliveryId()))
                            .toList(),
                    PostgresProblems.outage(name, e),
                    Duration.ZERO));
        }
        return failures;
    }

    @Override
    public List<DeliveryFailure> check(List<Delivery> deliveries) {
        List<DeliveryFailure> failures = new ArrayList<>();
        List<Delivery> accepted = withKeys(deliveries, failures);
        try (SqlSession sql = pools.borrow(connector)) {
            Optional<PostgresTable> found = PostgresTable.find(sql, target);
            PostgresTable table = found.isPresent() ? found.get() : PostgresTable.missing(sql, target);
            if (!(table.exists() && table.hasLog()) && !new PostgresCheck(sql, target).mayCreate(table.schema())) {
                throw new SQLException(
                        "The user may not create tables in the schema " + table.schema() + ", or that schema itself.",
                        "42501");
            }
            Map<List<TableColumn>, List<TableRow>> byColumns = encode(
                            new TableSetup(sql, target, pipeline).withPlannedColumns(table, accepted),
                            accepted,
                            failures)
                    .stream()
                    .collect(Collectors.groupingBy(TableRow::columns));
            for (Map.Entry<List<TableColumn>, List<TableRow>> group : byColumns.entrySet()) {
                List<TableColumn> columns = group.getKey();
                if (table.exists() && table.columns().containsAll(columns)) {
                    var statements = new RowStatements(table, table.columnsOf(target.keyFields()), columns);
                    failures.addAll(new TrialWrite(sql, statements, target.table()).refused(group.getValue()));
                }
            }
            return failures;
        } catch (SQLException e) {
            return DeliveryFailure.ofAll(deliveries, PostgresProblems.outage(name, e), Duration.ZERO);
        }
    }

    @Override
    public Map<String, FieldType> columnTypes() {
        Map<String, FieldType> types = new LinkedHashMap<>();
        try (SqlSession sql = pools.borrow(connector)) {
            for (TableColumn column : TableColumn.of(sql, PostgresTable.quoted(target))) {
                FieldType type = column.fieldType();
                if (type != null && !column.array()) {
                    types.put(column.name(), type);
                }
            }
        } catch (SQLException e) {
            throw new ApiException(
                    ErrorCode.SERVICE_ERROR, PostgresProblems.outage(name, e).description());
        }
        return types;
    }

    /** With keys, the deliveries that have one, in the order of their arrival. */
    private List<Delivery> withKeys(List<Delivery> deliveries, List<DeliveryFailure> failures) {
        List<FieldKey> keyFields = target.keys();
        return keyFields.isEmpty()
                ? deliveries
                : byArrival(DeliveryFailure.filterAccepted(
                        deliveries, delivery -> delivery.keyDigest(keyFields, Values::text), failures::add));
    }

    private List<TableRow> encode(PostgresTable table, List<Delivery> deliveries, List<DeliveryFailure> failures) {
        var encoder = new RowEncoder(table, pipeline, target.keyFields());
        List<TableRow> rows = new ArrayList<>(deliveries.size());
        DeliveryFailure.filterAccepted(deliveries, delivery -> rows.add(encoder.encode(delivery)), failures::add);
        return rows;
    }

    private static List<Delivery> byArrival(List<Delivery> deliveries) {
        return deliveries.stream()
                .map(delivery -> Map.entry(delivery.arrivalOrder(), delivery))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private void protectNotes(UndoTable notes) throws SQLException {
        String id = "notes " + connector.url() + " " + notes.table().oid();
        if (notes.table().notes() == PostgresTable.Notes.USABLE && !doneOnce.contains(id)) {
            notes.revokeFromOutsiders();
            doneOnce.add(id);
        }
    }

    /** Only the entries for the rows of files have an older format. */
    private void upgradeLog(SqlSession sql, PostgresTable table, List<Delivery> deliveries) throws SQLException {
        String id = connector.url() + " " + table.oid();
        if (target.keyFields().isEmpty()
                && !doneOnce.contains(id)
                && deliveries.stream()
                        .anyMatch(delivery -> delivery.deliveryId().message() instanceof MessageId.Row)) {
            new PostgresRowEntriesMigration(sql.connection(), new DeliveryLog(sql, table).quoted(), table.name())
                    .runOnce();
            doneOnce.add(id);
        }
    }

    /** A load fails as a whole, so a refused batch is halved until each row at fault is alone. So is one that is too long for a transaction. */
    private void load(
            UndoTable notes,
            List<TableRow> rows,
            EffectListener effects,
            List<TableRow> loaded,
            List<DeliveryFailure> failures)
            throws SQLException {
        try {
            if (rows.isEmpty() || loadAll(notes, rows, effects)) {
                loaded.addAll(rows);
                return;
            }
        } catch (SQLException e) {
            if (PostgresProblems.isOutage(e)) {
                throw e;
            }
            notes.sql().rollback();
            if (rows.size() == 1) {
                if (!PostgresProblems.isAboutRows(e)) {
                    // This throws if the table would refuse any values at all.
                    new RowStatements(
                                    notes.table(),
                                    notes.table().columnsOf(target.keyFields()),
                                    rows.getFirst().columns())
                            .verify(notes.sql());
                }
                failures.add(
                        DeliveryFailure.of(rows.getFirst().delivery(), PostgresProblems.refusal(target.table(), e)));
                return;
            }
        }
        load(notes, rows.subList(0, rows.size() / 2), effects, loaded, failures);
        load(notes, rows.subList(rows.size() / 2, rows.size()), effects, loaded, failures);
    }

    /** Writes all the rows in one transaction, or none. Their effects are reported once it is committed. */
    private static boolean loadAll(UndoTable notes, List<TableRow> rows, EffectListener effects) throws SQLException {
        List<Map.Entry<Delivery, Effect>> reports = new ArrayList<>();
        EffectListener pending = (delivery, effect) -> reports.add(Map.entry(delivery, effect));
        if (notes.table().columnsOf(notes.keyFields()).isEmpty()) {
            new RowAppender(notes).append(rows, pending);
        } else if (!new KeyedRowLoader(notes).load(rows, pending)) {
            return false;
        }
        notes.sql().commit();
        reports.forEach(report -> effects.report(report.getKey(), report.getValue()));
        return true;
    }
}
