package dev.sluice.runtime.migration;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Earlier releases wrote an entry in {@code sluice_deliveries} for each row of a file. This step folds those entries into
 * today's bitmaps of a thousand rows, so that a run or a replay that outlives the upgrade doubles no row.
 *
 * <p>It is not in {@link Migrations}, because the data is in a user's database, which may be down at the start or
 * reachable only by one worker. The PostgreSQL target calls it before it loads rows of a file, and the step keeps its
 * progress in an entry of that same table. The old entries stay, as Sluice may have no permission to delete.
 *
 * @param log the quoted name of {@code sluice_deliveries}
 * @param target the name of the target's table
 */
public record PostgresRowEntriesMigration(Connection connection, String log, String target) {
    private static final String PROGRESS_KEY = "[upgrade]";
    private static final String DONE = "done";
    private static final String AFTER = "after:";
    private static final Pattern ROW_ENTRY = Pattern.compile("(?s)(.*?-)(?!0{10})([0-9]{10})(\\..+\\.[0-9]+)");
    private static final int BITMAP_ROWS = 1000;
    // Each page is its own transaction, so that a large table never runs into the connector's timeout.
    private static final int PAGE = 10_000;

    /** Commits the connection's transaction, unless the step has been completed before. */
    public void runOnce() throws SQLException {
        while (!select("key = ?", PROGRESS_KEY).containsValue(DONE)) {
            foldNextPage();
            connection.commit();
        }
    }

    private void foldNextPage() throws SQLException {
        // Locking the progress entry makes processes take turns. No load sets a bit until it says that all is done.
        String progress = upsert(PROGRESS_KEY, AFTER, "known.arrived");
        if (progress.equals(DONE)) {
            return;
        }
        SequencedMap<String, String> page =
                select("key > ? ORDER BY key LIMIT " + PAGE, progress.substring(AFTER.length()));
        Map<String, BitSet> bitmaps = new HashMap<>();
        for (String key : page.keySet()) {
            Matcher row = ROW_ENTRY.matcher(key);
            if (row.matches()) {
                long index = Long.parseLong(row.group(2)) - 1;
                long before = index - index % BITMAP_ROWS;
                bitmaps.computeIfAbsent(
                                row.group(1) + "[" + (before + 1) + "-" + (before + BITMAP_ROWS) + "]" + row.group(3),
                                _ -> new BitSet())
                        .set((int) (index - before));
            }
        }
        for (Map.Entry<String, BitSet> bitmap : bitmaps.entrySet()) {
            BitSet bits = bitmap.getValue();
            bits.or(BitSet.valueOf(HexFormat.of().parseHex(upsert(bitmap.getKey(), "", "known.arrived"))));
            upsert(bitmap.getKey(), HexFormat.of().formatHex(bits.toByteArray()), "excluded.arrived");
        }
        upsert(
                PROGRESS_KEY,
                page.size() < PAGE ? DONE : AFTER + page.lastEntry().getKey(),
                "excluded.arrived");
    }

    private SequencedMap<String, String> select(String condition, String key) throws SQLException {
        return query("SELECT key, arrived FROM " + log + " WHERE target = ? AND " + condition, target, key);
    }

    /** Returns the entry's value afterwards. {@code ifPresent} is the SQL for the value of an entry that exists. */
    private String upsert(String key, String value, String ifPresent) throws SQLException {
        return query(
                        "INSERT INTO " + log
                                + " AS known VALUES (?, ?, ?) ON CONFLICT (target, key) DO UPDATE SET arrived = "
                                + ifPresent + " RETURNING key, arrived",
                        target,
                        key,
                        value)
                .firstEntry()
                .getValue();
    }

    private SequencedMap<String, String> query(String sql, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            SequencedMap<String, String> entries = new LinkedHashMap<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    entries.put(rows.getString(1), rows.getString(2));
                }
            }
            return entries;
        }
    }
}
