package dev.sluice.runtime.source.database;

import dev.sluice.runtime.source.database.seen.SeenRowStore;
import org.jspecify.annotations.Nullable;

/**
 * What a source's last pull left for the next. A stored format.
 *
 * @param revision counts the commits
 * @param origin a digest of the database, and of the table or the query
 * @param table the table's name without its schema; null for a query
 * @param seen the rows that lay in the window
 */
record TableState(
        long revision,
        String origin,
        @Nullable String table,
        RowShape shape,
        CursorWindow window,
        SeenRowStore.Generation seen) {}
