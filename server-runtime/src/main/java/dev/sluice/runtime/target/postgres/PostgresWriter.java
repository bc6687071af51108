package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes batches to one table. {@code name} is the connector's. */
record PostgresWriter(
        ConnectionPools pools, String name, PostgresConnector connector, PostgresTarget target, Schema schema)
        implements TargetWriter {
    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries) {
        List<DeliveryFailure> failures = new ArrayList<>();
        Map<DeliveryId, String> keys = new HashMap<>();
        List<FieldKey> keyFields =
                target.keyFields().stream().map(FieldKey::named).toList();
        List<Delivery> keyed = keyFields.isEmpty()
                ? deliveries
                : DeliveryFailure.filterAccepted(
                        deliveries,
                        delivery -> keys.put(delivery.deliveryId(), delivery.keyDigest(keyFields, Values::text)),
                        failures::add);
        if (keyed.isEmpty()) {
            return failures;
        }
        List<CopyRow> loaded = new ArrayList<>();
        try (SqlSession sql = pools.borrow(connector)) {
            PostgresTable table = TableSetup.prepare(
                    sql, target, schema, keyed.stream().map(Delivery::data).toList());
            var encoder = new CopyEncoder(table);
            List<CopyRow> rows = new ArrayList<>(keyed.size());
            DeliveryFailure.filterAccepted(
                    keyed,
                    delivery -> rows.add(encoder.write(
                            delivery, keys.isEmpty() ? "" : keys.getOrDefault(delivery.deliveryId(), ""))),
                    failures::add);
            load(sql, new CopyLoader(sql, table, encoder, target.keyFields()), rows, loaded, failures);
        } catch (SQLException e) {
            Set<DeliveryId> settled = Stream.concat(
                            loaded.stream().map(CopyRow::delivery),
                            failures.stream().map(DeliveryFailure::delivery))
                    .map(Delivery::deliveryId)
                    .collect(Collectors.toSet());
            failures.addAll(DeliveryFailure.ofAll(
                    keyed.stream()
                            .filter(delivery -> !settled.contains(delivery.deliveryId()))
                            .toList(),
                    PostgresProblems.outage(name, e),
                    Duration.ZERO));
        }
        return failures;
    }

    /** COPY fails as a whole, so a refused batch is halved until each row at fault is alone. */
    private void load(
            SqlSession sql, CopyLoader loader, List<CopyRow> rows, List<CopyRow> loaded, List<DeliveryFailure> failures)
            throws SQLException {
        try {
            if (!rows.isEmpty()) {
                loader.load(rows);
            }
            loaded.addAll(rows);
        } catch (SQLException e) {
            if (!PostgresProblems.isAboutRows(e)) {
                throw e;
            }
            sql.rollback();
            if (rows.size() == 1) {
                failures.add(
                        DeliveryFailure.of(rows.getFirst().delivery(), PostgresProblems.refusal(target.table(), e)));
            } else {
                load(sql, loader, rows.subList(0, rows.size() / 2), loaded, failures);
                load(sql, loader, rows.subList(rows.size() / 2, rows.size()), loaded, failures);
            }
        }
    }
}
