package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.target.postgres.sql.CopyText;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.RowFormat;
import dev.sluice.runtime.target.postgres.sql.RowImage;
import dev.sluice.runtime.target.postgres.sql.RowSelector;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads and saves {@link KeyWrites}. A write is one row of the {@link UndoTable}, so a record that comes in time adds a
 * row and reads none, however many loads have written its key. The keys' entries in the {@link DeliveryLog} must be locked.
 */
final class KeyWriteStore {
    private static final String FORMAT_KEY = "[format]";
    private static final String COLUMNS = "target, key, arrived, load, done, note, earlier, written";
    /** A duplicate key, and row-level security. */
    private static final Set<String> COPY_REFUSALS = Set.of("23505", "0A000");

    private static final int FORMAT_ID_LENGTH = 12;

    private final SqlSession sql;
    private final PostgresTable table;
    private final String notes;
    private final RowFormat format;
    private final Map<String, int[]> earlierFormats = new HashMap<>();
    private boolean hasRead;

    KeyWriteStore(UndoTable notes, RowFormat format) {
        this.sql = notes.sql();
        this.table = notes.table();
        this.notes = notes.quoted();
        this.format = format;
    }

    /**
     * Gives each key its writes from an arrival on, and one before that. Returns those that are from before its row was
     * last deleted, by key.
     */
    Map<String, List<KeyWrites.Write>> read(List<KeyWrites> keys, Function<KeyWrites, String> from)
            throws SQLException {
        hasRead = true;
        Map<String, List<KeyWrites.Write>> outdated = new HashMap<>();
        String current = formatId();
        sql.query(
                """
                SELECT n, w.* FROM unnest(?::text[], ?::text[]) WITH ORDINALITY AS given (digest, start, n), LATERAL (
                  SELECT arrived, load, done, note, earlier, written FROM %1$s WHERE target = ? AND key = digest AND arrived >= coalesce(
                    (SELECT arrived FROM %1$s WHERE target = ? AND key = digest AND arrived < start ORDER BY arrived DESC LIMIT 1), start)
                  ORDER BY arrived) AS w""".formatted(notes),
                row -> {
                    KeyWrites key = keys.get(row.getInt(1) - 1);
                    String[] note = row.getString(5).split("\n", 6);
                    int[] positions = note[0].equals(current) ? null : earlierFormat(note[0]);

                    String place = row.getString(2);
                    String earlier = row.getString(6);
                    var write = new KeyWrites.Write(
                            row.getString(3),
                            place.substring(0, place.lastIndexOf('\t')),
                            Effect.valueOf(note[1]),
                            columns(note[2], positions),
                            KeyHistory.parse(note[5], table.columns()),
                            earlier == null ? null : image(earlier, positions),
                            image(row.getString(7), positions));
                    write.inherited.or(columns(note[3], positions));
                    write.several = !note[4].isEmpty();
                    write.kept = row.getBoolean(4);
                    return (write.under.epoch().equals(key.history().epoch())
                                    ? key.writes()
                                    : outdated.computeIfAbsent(key.key(), _ -> new ArrayList<>()))
                            .add(write);
                },
                SqlSession.texts(keys, KeyWrites::key),
                SqlSession.texts(keys, from),
                table.name(),
                table.name());
        keys.forEach(key -> key.writes().sort(Comparator.comparing(write -> write.arrival)));
        return outdated;
    }

    /** Hands each row that an address names to the receiver, with the index of that address. */
    void readRows(
            List<TableColumn> keyColumns,
            List<List<@Nullable String>> addresses,
            boolean images,
            boolean lock,
            ObjIntConsumer<RowImage> receiver)
            throws SQLException {
        RowSelector selector = RowSelector.byKey(keyColumns);
        // A lock would hide the rows that a policy lets the user see but not change.
        sql.stream(
                "SELECT s.n, " + (images ? format.expression() : "'()'") + " FROM " + selector.rowsOf(table)
                        + (lock && !table.view() && !table.rowSecurity() ? " FOR NO KEY UPDATE OF t" : ""),
                row -> {
                    receiver.accept(new RowImage(row.getString(2)), row.getInt(1) - 1);
                    return true;
                },
                selector.parameters(addresses));
    }

    void save(Collection<KeyWrites> keys) throws SQLException {
        List<List<String>> dropped = new ArrayList<>();
        List<List<@Nullable String>> unsaved = new ArrayList<>();
        String current = formatId();
        for (KeyWrites key : keys) {
            key.dropped().forEach(write -> dropped.add(List.of(key.key(), place(write))));
            for (KeyWrites.Write write : key.writes()) {
                if (write.unsaved) {
                    unsaved.add(Arrays.asList(
                            table.name(),
                            key.key(),
                            place(write),
                            write.load,
                            write.kept ? "t" : "f",
                            String.join(
                                    "\n",
                                    current,
                                    write.effect.name(),
                                    HexFormat.of().formatHex(write.columns.toByteArray()),
                                    HexFormat.of().formatHex(write.inherited.toByteArray()),
                                    write.several ? "several" : "",
                                    write.under.entry()),
                            write.before == null ? null : write.before.text(),
                            write.after.text()));
                }
            }
        }
        if (!dropped.isEmpty()) {
            deleteWhere(
                    "unnest(?::text[], ?::text[]) AS given (digest, place)",
                    "arrived = place",
                    SqlSession.texts(dropped, List::getFirst),
                    SqlSession.texts(dropped, List::getLast),
                    table.name());
        }
        if (!unsaved.isEmpty()) {
            if (hasRead || !copy(unsaved)) {
                var cells = new RowSelector(unsaved.getFirst().size(), "");
                sql.update(
                        "INSERT INTO " + notes + " (" + COLUMNS
                                + ") SELECT c0, c1, c2, c3, c4::boolean, c5, c6, c7 FROM "
                                + cells.addresses() + " ON CONFLICT (target, key, arrived) DO UPDATE SET"
                                + " (done, note, earlier, written) = (excluded.done, excluded.note, excluded.earlier, excluded.written)",
                        cells.parameters(unsaved));
            }
            sql.update(
                    "INSERT INTO " + notes + " (target, key, arrived, note) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                    table.name(),
                    FORMAT_KEY,
                    current,
                    formatText());
        }
    }

    void forget(String load, Collection<String> keys) throws SQLException {
        deleteWhere("unnest(?::text[]) AS digest", "load = ?", SqlSession.texts(keys), table.name(), load);
    }

    /** The cheap way for new writes. False if it is refused, as for a write that was noted before its row was deleted. */
    private boolean copy(List<List<@Nullable String>> writes) throws SQLException {
        boolean copied = true;
        sql.execute("SAVEPOINT writes");
        try {
            sql.copy(notes, COLUMNS, CopyText.write(writes));
        } catch (SQLException e) {
            if (!COPY_REFUSALS.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            sql.execute("ROLLBACK TO writes");
            copied = false;
        }
        sql.execute("RELEASE writes");
        return copied;
    }

    /** Looks each key up in the index. For a join, a server with old statistics would read all the notes. */
    private void deleteWhere(String given, String condition, Object... parameters) throws SQLException {
        sql.update(
                "DELETE FROM " + notes + " WHERE ctid = ANY (ARRAY(SELECT id FROM " + given
                        + ", LATERAL (SELECT ctid FROM " + notes + " WHERE target = ? AND key = digest AND " + condition
                        + " OFFSET 0) AS found (id)))",
                parameters);
    }

    private static String place(KeyWrites.Write write) {
        return write.arrival + "\t" + write.load;
    }

    private static BitSet columns(String hex, int @Nullable [] positions) {
        BitSet stored = BitSet.valueOf(HexFormat.of().parseHex(hex));
        return positions == null
                ? stored
                : stored.stream()
                        .map(i -> positions[i])
                        .filter(i -> i >= 0)
                        .collect(BitSet::new, BitSet::set, BitSet::or);
    }

    private RowImage image(String text, int @Nullable [] positions) {
        var image = new RowImage(text);
        return positions == null ? image : format.arrange(image.cells(), positions);
    }

    private int[] earlierFormat(String id) throws SQLException {
        int[] positions = earlierFormats.get(id);
        if (positions == null) {
            positions = format.positionsOfStored(sql.query(
                            "SELECT note FROM " + notes + " WHERE target = ? AND key = ? AND arrived = ?",
                            row -> List.of(Json.read(row.getString(1), RowFormat.Stored[].class)),
                            table.name(),
                            FORMAT_KEY,
                            id)
                    .getFirst());
            earlierFormats.put(id, positions);
        }
        return positions;
    }

    private String formatText() {
        return Json.text(RowFormat.Stored.of(format.columns()));
    }

    private String formatId() {
        return Digests.sha256(formatText()).substring(0, FORMAT_ID_LENGTH);
    }
}
