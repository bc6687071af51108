package dev.sluice.runtime.destination.postgres;

import dev.sluice.domain.destination.Connector;
import dev.sluice.domain.destination.Target;
import dev.sluice.domain.record.Key;
import dev.sluice.domain.record.Problem;
import dev.sluice.domain.record.Values;
import dev.sluice.domain.schema.Schema;
import dev.sluice.runtime.execution.Destination;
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
public final class PostgresDestination implements Destination {
    private final Connections connections;
    private final Connector.Postgres connector;
    private final Target.Postgres target;
    private final Schema schema;

    public PostgresDestination(
            Connections connections, Connector.Postgres connector, Target.Postgres target, Schema schema) {
        this.connections = connections;
        this.connector = connector;
        this.target = target;
        this.schema = schema;
    }

    @Override
    public List<Setback> deliver(List<Delivery> deliveries) {
        Map<String, Setback> setbacks = new LinkedHashMap<>();
        Map<String, String> keys = new HashMap<>();
        List<Key> keyFields = target.keyFields().stream().map(Key::named).toList();
        Consumer<Setback> refused = setback -> setbacks.put(setback.delivery().id(), setback);
        List<Delivery> keyed = keyFields.isEmpty()
                ? deliveries
                : Setback.sift(
                        deliveries,
                        delivery -> keys.put(delivery.id(), delivery.key(keyFields, Values::text)),
                        refused);
        if (keyed.isEmpty()) {
            return List.copyOf(setbacks.values());
        }
        List<Line> loaded = new ArrayList<>();
        try {
            connections.use(connector, sql -> {
                Table table = Tables.prepare(
                        sql, target, schema, keyed.stream().map(Delivery::data).toList());
                var writer = new LineWriter(table);
                List<Line> lines = new ArrayList<>(keyed.size());
                Setback.sift(
                        keyed,
                        delivery -> lines.add(writer.write(delivery, keys.getOrDefault(delivery.id(), delivery.id()))),
                        refused);
                load(sql, new Loader(sql, table, target.keyFields()), lines, loaded, setbacks);
            });
        } catch (SQLException e) {
            Problem outage = PostgresProblems.outage(target.connector(), e);
            Set<String> taken =
                    loaded.stream().map(line -> line.delivery().id()).collect(Collectors.toSet());
            keyed.stream()
                    .filter(delivery -> !taken.contains(delivery.id()))
                    .forEach(delivery -> setbacks.putIfAbsent(delivery.id(), Setback.of(delivery, outage)));
        }
        return List.copyOf(setbacks.values());
    }

    /** COPY fails whole, so a refused batch is halved until the rows at fault stand alone. */
    private void load(Sql sql, Loader loader, List<Line> lines, List<Line> loaded, Map<String, Setback> setbacks)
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
                setbacks.put(delivery.id(), Setback.of(delivery, PostgresProblems.refusal(target.table(), e)));
            } else {
                load(sql, loader, lines.subList(0, lines.size() / 2), loaded, setbacks);
                load(sql, loader, lines.subList(lines.size() / 2, lines.size()), loaded, setbacks);
            }
        }
    }
}
