package dev.sluice.runtime.target.postgres;

import static dev.sluice.runtime.target.UndoableTarget.load;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.ALREADY_THERE;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.CHANGED_SINCE;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.INSERTED;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.NEWER_ROW;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.REPLACED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.UndoableTarget;
import dev.sluice.runtime.target.UndoableTarget.Counts;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random loads, events, edits, repeats and undos must leave a table, the effects and the counts as a model has them. */
class PostgresUndoModelTest {
    private static final long SEED = Long.getLong("undo.seed", 1);
    private static final int STEPS = Integer.getInteger("undo.steps", 100);
    private static final int KEYS = 5;
    private static final List<String> COLUMNS = List.of("a", "b", "c");

    @AutoClose
    private TestSchema schema;

    private final Random random = new Random(SEED);
    private final List<String> trace = new ArrayList<>();
    private final Map<String, List<Delivery>> loads = new TreeMap<>();
    private final Set<Integer> times = new HashSet<>();
    private UndoableTarget target;
    private int serial;

    /** A record, or with no delivery a person's edit. {@code values} include those that it took over from undone writes. */
    private static final class Write {
        Delivery delivery;
        Effect effect;
        boolean permanent;
        final Map<String, String> values = new HashMap<>();

        String load() {
            return delivery == null || delivery.load() == null
                    ? ""
                    : delivery.load().id();
        }

        boolean isAfter(Delivery other) {
            return delivery != null && delivery.arrivalOrder().compareTo(other.arrivalOrder()) > 0;
        }
    }

    /** By key, the writes since its row was last inserted. */
    private final Map<Integer, List<Write>> histories = new TreeMap<>();

    @BeforeEach
    void start() throws SQLException {
        schema = new TestSchema();
    }

    @ParameterizedTest
    @ValueSource(strings = {"CREATE TABLE t (id serial PRIMARY KEY, k int UNIQUE, a text, b text, c text)", """
        CREATE TABLE t (k int, a text, b text, c text, changed timestamptz);
        CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.changed = clock_timestamp(); RETURN NEW; END';
        CREATE TRIGGER f BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()"""})
    void aKeysRowIsTheFoldOfTheWritesThatAreNotUndone(String table) throws Exception {
        schema.create(table);
        target = schema.target("t", "k");
        for (int step = 0; step < STEPS; step++) {
            int key = random.nextInt(KEYS);
            String load = someLoad();
            switch (load == null ? 0 : random.nextInt(12)) {
                case 0, 1, 2 -> loadKeys(time(), load("load" + serial++));
                case 3 -> deliverKeys(List.of(target.event(time(), record(key))));
                case 4 -> edit(key);
                case 5 -> {
                    if (random.nextInt(3) == 0) {
                        run("DELETE FROM t WHERE k = " + key);
                        histories.remove(key);
                    }
                }
                case 6 -> deliverKeys(loads.get(load));
                case 7, 8 -> {
                    loadKeys(
                            (int) loads.get(load)
                                    .getFirst()
                                    .metadata()
                                    .receivedAt()
                                    .getEpochSecond(),
                            load("load" + serial++, load));
                    undoKeys(load);
                }
                default -> undoKeys(load);
            }
            assertThat(schema.select("SELECT ROW(k, a, b, c)::text FROM t ORDER BY k"))
                    .as(this::trace)
                    .isEqualTo(histories.entrySet().stream()
                            .map(entry -> fold(entry.getKey(), entry.getValue()))
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", id serial PRIMARY KEY"})
    void withoutKeysAnUndoRemovesExactlyTheRowsOfItsLoadThatNobodyChanged(String id) throws Exception {
        schema.create("CREATE TABLE t (k int, a text, b text, c text" + id + ")");
        target = schema.target("t");
        // The rows by their deliveries. Loads share some values, and a person changes only rows that are unique.
        Map<Delivery, String> rows = new LinkedHashMap<>();
        Set<Delivery> edited = new HashSet<>();
        for (int step = 0; step < STEPS; step++) {
            String load = someLoad();
            Delivery unique = rows.keySet().stream()
                    .filter(row -> row.data().has("b"))
                    .skip(random.nextInt(4))
                    .findFirst()
                    .orElse(null);
            List<Delivery> batch = List.of();
            switch (load == null || unique == null ? 0 : random.nextInt(10)) {
                case 0, 1, 2 -> {
                    batch = target.file(
                            time(),
                            load("load" + serial++),
                            Stream.generate(this::plainRecord)
                                    .limit(1 + random.nextInt(5))
                                    .toArray(String[]::new));
                    loads.put(batch.getFirst().load().id(), batch);
                }
                case 3 -> batch = List.of(target.event(time(), plainRecord()));
                case 4 -> {
                    run("UPDATE t SET c = 'edited' WHERE k = " + unique.data().get("k"));
                    rows.put(unique, rows.get(unique).replace(",)", ",edited)"));
                    edited.add(unique);
                }
                case 5 -> {
                    run("DELETE FROM t WHERE k = " + unique.data().get("k"));
                    rows.remove(unique);
                }
                case 6 -> assertThat(target.deliver(loads.get(load))).containsOnly(INSERTED);
                case 7 -> run("VACUUM");
                default -> {
                    List<Delivery> own = loads.remove(load);
                    List<Delivery> kept = own.stream()
                            .filter(row -> rows.containsKey(row) && edited.contains(row))
                            .toList();
                    long gone =
                            own.stream().filter(row -> !rows.containsKey(row)).count();
                    assertThat(undo(load))
                            .as(this::trace)
                            .isEqualTo(new Counts(own.size() - kept.size() - gone, 0, kept.size(), gone));
                    rows.keySet().removeIf(row -> own.contains(row) && !kept.contains(row));
                    if (random.nextBoolean()) {
                        Load again = load("load" + serial++, load);
                        List<Delivery> repeated = own.stream()
                                .map(row -> new Delivery(
                                        row.deliveryId(), row.metadata(), row.data(), false, Map.of(), again))
                                .toList();
                        batch = repeated.stream()
                                .filter(row -> !kept.contains(own.get(repeated.indexOf(row))))
                                .toList();
                        assertThat(target.deliver(repeated))
                                .as(this::trace)
                                .isEqualTo(own.stream()
                                        .map(row -> kept.contains(row) ? ALREADY_THERE : INSERTED)
                                        .toList());
                        if (!batch.isEmpty()) {
                            loads.put(again.id(), batch);
                        }
                    }
                }
            }
            trace.add("deliver " + describe(batch));
            target.deliver(batch);
            batch.forEach(row -> rows.put(
                    row,
                    "(%s,%s,%s,)"
                            .formatted(
                                    row.data().get("k"),
                                    row.data().path("a").asText(),
                                    row.data().path("b").asText())));
            assertThat(schema.select("SELECT ROW(k, a, b, c)::text FROM t"))
                    .as(this::trace)
                    .containsExactlyInAnyOrderElementsOf(rows.values());
        }
    }

    private void loadKeys(int time, Load load) throws Exception {
        List<Delivery> rows = target.file(
                time,
                load,
                Stream.generate(() -> record(keyFor(load)))
                        .limit(1 + random.nextInt(6))
                        .toArray(String[]::new));
        loads.put(load.id(), rows);
        List<List<Delivery>> batches = new ArrayList<>(rows.stream()
                .gather(Gatherers.windowFixed(1 + random.nextInt(5)))
                .toList());
        Collections.shuffle(batches, random);
        for (List<Delivery> batch : batches) {
            deliverKeys(batch);
        }
    }

    /** An event leaves no note of its values, so a load that supersedes cannot always tell them from a person's. */
    private int keyFor(Load load) {
        int key = random.nextInt(KEYS);
        List<Write> above = histories.getOrDefault(key, List.of()).stream()
                .dropWhile(write -> !load.supersedes().contains(write.load()))
                .toList();
        return above.stream().anyMatch(write -> write.delivery == null)
                        && above.stream().anyMatch(write -> write.delivery != null && write.delivery.load() == null)
                ? KEYS
                : key;
    }

    private void deliverKeys(List<Delivery> batch) throws Exception {
        trace.add("deliver " + describe(batch));
        List<Effect> expected = new ArrayList<>();
        batch.forEach(delivery -> expected.add(write(delivery)));
        assertThat(target.deliver(batch)).as(this::trace).isEqualTo(expected);
    }

    private Effect write(Delivery delivery) {
        List<Write> history = histories.computeIfAbsent(delivery.data().get("k").asInt(), _ -> new ArrayList<>());
        var write = new Write();
        write.delivery = delivery;
        write.permanent = delivery.load() == null;
        List<Write> superseded = history.stream()
                .filter(other ->
                        !write.permanent && delivery.load().supersedes().contains(other.load()))
                .toList();
        for (Write other : history) {
            if (other.delivery != null && other.delivery.id().equals(delivery.id()) && !superseded.contains(other)) {
                return other.load().equals(write.load()) ? other.effect : ALREADY_THERE;
            }
        }
        if (!superseded.isEmpty()
                && history.subList(history.indexOf(superseded.getLast()), history.size()).stream()
                        .anyMatch(other -> other.delivery == null)) {
            return CHANGED_SINCE;
        }
        superseded.forEach(other -> remove(history, other));
        int place = (int)
                history.stream().takeWhile(other -> !other.isAfter(delivery)).count();
        List<Write> later = history.subList(place, history.size());
        COLUMNS.stream()
                .filter(delivery.data()::has)
                .forEach(column ->
                        write.values.put(column, delivery.data().get(column).asText()));
        Set<String> visible = new HashSet<>(write.values.keySet());
        for (Write other : later) {
            visible.removeIf(
                    column -> other.delivery != null && other.delivery.data().has(column));
            other.values.keySet().removeAll(visible);
        }
        boolean underOthers = later.stream()
                .anyMatch(other -> other.delivery != null
                        && (write.permanent || !other.load().equals(write.load())));
        write.effect = history.isEmpty() ? INSERTED : visible.isEmpty() && underOthers ? NEWER_ROW : REPLACED;
        history.add(place, write);
        history.removeIf(other -> other.delivery == null && other.values.isEmpty());
        return write.effect;
    }

    private void undoKeys(String load) throws Exception {
        loads.remove(load);
        long[] counts = new long[3];
        for (List<Write> history : histories.values()) {
            int outcome = -1;
            for (Write write :
                    history.stream().filter(each -> each.load().equals(load)).toList()) {
                int next = history.indexOf(write) + 1;
                outcome = next < history.size() ? 2 : next == 1 ? 0 : 1;
                if (next < history.size() && history.get(next).load().isEmpty()) {
                    write.permanent = true;
                } else {
                    remove(history, write);
                }
            }
            if (outcome >= 0) {
                counts[outcome]++;
            }
        }
        histories.values().removeIf(List::isEmpty);
        Counts actual = undo(load);
        assertThat(new long[] {actual.removed(), actual.restored(), actual.kept()})
                .as(this::trace)
                .isEqualTo(counts);
    }

    /** The row stays as it is if another write is on top. */
    private static void remove(List<Write> history, Write write) {
        int place = history.indexOf(write);
        history.remove(place);
        if (place < history.size()) {
            write.values.forEach(history.get(place).values::putIfAbsent);
        }
    }

    /** Sometimes the first try breaks off at its very end. */
    private Counts undo(String load) throws Exception {
        trace.add("undo " + load);
        Counts foreseen = Counts.of(target.log().preview(Set.of(load)));
        if (random.nextInt(4) == 0 && !foreseen.equals(new Counts(0, 0, 0, 0))) {
            run("ALTER TABLE sluice_undo ADD CONSTRAINT broken CHECK (key NOT LIKE '[result]%') NOT VALID");
            assertThatThrownBy(() -> target.takeBack(load)).isInstanceOf(ProblemException.class);
            run("ALTER TABLE sluice_undo DROP CONSTRAINT broken");
        }
        assertThat(target.undo(load)).as(this::trace).isEqualTo(foreseen);
        return foreseen;
    }

    private void edit(int key) throws SQLException {
        var edit = new Write();
        String column = COLUMNS.get(random.nextInt(COLUMNS.size()));
        edit.values.put(column, "p" + serial++);
        run("UPDATE t SET %s = '%s' WHERE k = %d".formatted(column, edit.values.get(column), key));
        histories.getOrDefault(key, new ArrayList<>()).add(edit);
    }

    private static String fold(int key, List<Write> history) {
        Map<String, String> row = new HashMap<>();
        history.forEach(write -> row.putAll(write.values));
        return COLUMNS.stream()
                .map(column -> row.getOrDefault(column, ""))
                .collect(Collectors.joining(",", "(" + key + ",", ")"));
    }

    private String record(int key) {
        ObjectNode record = Json.object().put("k", key);
        COLUMNS.stream().filter(_ -> random.nextInt(4) > 0).forEach(column -> record.put(column, "v" + serial++));
        return record.toString();
    }

    private String plainRecord() {
        return random.nextBoolean()
                ? "{\"k\": -1, \"a\": \"same\"}"
                : "{\"k\": %d, \"a\": \"a%<d\", \"b\": \"b%<d\"}".formatted(serial++);
    }

    /** Mostly later than all before, and sometimes late. */
    private int time() {
        int time;
        do {
            time = (times.size() + 10) * 100 - (random.nextInt(3) == 0 ? random.nextInt(900) : 0);
        } while (!times.add(time));
        return time;
    }

    private String someLoad() {
        return loads.isEmpty() ? null : List.copyOf(loads.keySet()).get(random.nextInt(loads.size()));
    }

    private void run(String statement) throws SQLException {
        trace.add(statement);
        try (Connection connection = schema.connect();
                Statement plain = connection.createStatement()) {
            plain.execute(statement.equals("VACUUM") ? "VACUUM (FULL, FREEZE) t" : statement);
        }
    }

    private static List<String> describe(List<Delivery> batch) {
        return batch.stream()
                .map(row -> row.id() + " " + row.load() + " " + row.data())
                .toList();
    }

    private String trace() {
        return "seed " + SEED + ", after\n" + String.join("\n", trace);
    }
}
