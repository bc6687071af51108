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
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes batches to one table. {@code name} is the connector's.
 *
 * @param upgraded the tables whose entries in the delivery log are known to be in the current format; shared and thread-safe
 */
record PostgresWriter(
        ConnectionPools pools,
        Set<String> upgraded,
        String name,
        PostgresConnector connector,
        PostgresTarget target,
        Pipeline pipeline)
        implements TargetWriter {

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects) {
        List<DeliveryFailure> failures = new ArrayList<>();
        List<FieldKey> keyFields = target.keys();
        List<Delivery> accepted = keyFields.isEmpty()
                ? deliveries
                : byArrival(DeliveryFailure.filterAccepted(
                        deliveries, delivery -> delivery.keyDigest(keyFields, Values::text), failures::add));
        if (accepted.isEmpty()) {
            return failures;
        }
        List<TableRow> loaded = new ArrayList<>();
        try (SqlSession sql = pools.borrow(connector)) {
            PostgresTable table = new TableSetup(sql, target, pipeline).prepare(accepted);
            var encoder = new RowEncoder(table, pipeline, target.keyFields());
            List<TableRow> rows = new ArrayList<>(accepted.size());
            DeliveryFailure.filterAccepted(accepted, delivery -> rows.add(encoder.encode(delivery)), failures::add);
            upgradeLog(sql, table, accepted);
            load(new RowLoader(sql, table, table.columnsOf(target.keyFields())), rows, loaded, failures);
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

    private static List<Delivery> byArrival(List<Delivery> deliveries) {
        return deliveries.stream()
                .map(delivery -> Map.entry(delivery.arrivalOrder(), delivery))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Only the entries for the rows of files have an older format. */
    private void upgradeLog(SqlSession sql, PostgresTable table, List<Delivery> deliveries) throws SQLException {
        String id = connector.url() + " " + table.oid();
        if (target.keyFields().isEmpty()
                && !upgraded.contains(id)
                && deliveries.stream()
                        .anyMatch(delivery -> delivery.deliveryId().message() instanceof MessageId.Row)) {
            new PostgresRowEntriesMigration(sql.connection(), new DeliveryLog(sql, table).quoted(), table.name())
                    .runOnce();
            upgraded.add(id);
        }
    }

    /** A load fails as a whole, so a refused batch is halved until each row at fault is alone. So is one that is too long for a transaction. */
    private void load(RowLoader loader, List<TableRow> rows, List<TableRow> loaded, List<DeliveryFailure> failures)
            throws SQLException {
        try {
            if (rows.isEmpty() || loader.load(rows)) {
                loaded.addAll(rows);
                return;
            }
        } catch (SQLException e) {
            if (PostgresProblems.isOutage(e)) {
                throw e;
            }
            loader.sql().rollback();
            if (rows.size() == 1) {
                if (!PostgresProblems.isAboutRows(e)) {
                    // This throws if the table would refuse any values at all.
                    loader.statements(rows.getFirst().columns()).verify(loader.sql());
                }
                failures.add(
                        DeliveryFailure.of(rows.getFirst().delivery(), PostgresProblems.refusal(target.table(), e)));
                return;
            }
        }
        load(loader, rows.subList(0, rows.size() / 2), loaded, failures);
        load(loader, rows.subList(rows.size() / 2, rows.size()), loaded, failures);
    }
}
