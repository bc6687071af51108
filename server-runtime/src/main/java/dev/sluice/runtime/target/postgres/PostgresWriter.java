package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One table. */
final class PostgresWriter implements TargetWriter {
    private final ConnectionPools connections;
    private final String name;
    private final PostgresConnector connector;
    private final PostgresTarget target;
    private final Schema schema;

    PostgresWriter(
            ConnectionPools connections,
            String name,
            PostgresConnector connector,
            PostgresTarget target,
            Schema schema) {
        this.connections = connections;
        this.name = name;
        this.connector = connector;
        this.target = target;
        this.schema = schema;
    }

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries) {
        Map<String, DeliveryFailure> setbacks = new LinkedHashMap<>();
        Map<String, String> keys = new HashMap<>();
        List<FieldKey> keyFields =
                target.keyFields().stream().map(FieldKey::named).toList();
        Consumer<DeliveryFailure> refused =
                setback -> setbacks.put(setback.delivery().id(), setback);
        List<Delivery> keyed = keyFields.isEmpty()
                ? deliveries
                : DeliveryFailure.filterAccepted(
                        deliveries,
                        delivery -> keys.put(delivery.id(), delivery.keyDigest(keyFields, Values::text)),
                        refused);
        if (keyed.isEmpty()) {
            return List.copyOf(setbacks.values());
        }
        List<CopyRow> loaded = new ArrayList<>();
        try {
            connections.use(connector, sql -> {
                PostgresTable table = TableSetup.prepare(
                        sql, target, schema, keyed.stream().map(Delivery::data).toList());
                var writer = new CopyEncoder(table);
                List<CopyRow> lines = new ArrayList<>(keyed.size());
                DeliveryFailure.filterAccepted(
                        keyed,
                        delivery -> lines.add(writer.write(delivery, keys.getOrDefault(delivery.id(), delivery.id()))),
                        refused);
                load(sql, new CopyLoader(sql, table, target.keyFields()), lines, loaded, setbacks);
            });
        } catch (SQLException e) {
            Problem outage = PostgresProblems.outage(name, e);
            Set<String> taken =
                    loaded.stream().map(line -> line.delivery().id()).collect(Collectors.toSet());
            keyed.stream()
                    .filter(delivery -> !taken.contains(delivery.id()))
                    .forEach(delivery -> setbacks.putIfAbsent(delivery.id(), DeliveryFailure.of(delivery, outage)));
        }
        return List.copyOf(setbacks.values());
    }

    /** COPY fails whole, so a refused batch is halved until the rows at fault stand alone. */
    private void load(
            SqlSession sql,
            CopyLoader loader,
            List<CopyRow> lines,
            List<CopyRow> loaded,
            Map<String, DeliveryFailure> setbacks)
            throws SQLException {
        try {
            if (!lines.isEmpty()) {
                loader.load(lines);
            }
            loaded.addAll(lines);
        } catch (SQLException e) {
            if (!PostgresProblems.isAboutRows(e)) {
                throw e;
            }
            sql.rollback();
            if (lines.size() == 1) {
                Delivery delivery = lines.getFirst().delivery();
                setbacks.put(delivery.id(), DeliveryFailure.of(delivery, PostgresProblems.refusal(target.table(), e)));
            } else {
                load(sql, loader, lines.subList(0, lines.size() / 2), loaded, setbacks);
                load(sql, loader, lines.subList(lines.size() / 2, lines.size()), loaded, setbacks);
            }
        }
    }
}
