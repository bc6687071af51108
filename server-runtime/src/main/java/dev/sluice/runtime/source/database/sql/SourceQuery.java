package dev.sluice.runtime.source.database.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source's table or query, as the database has it now.
 *
 * @param table null for a query
 * @param from the text after FROM
 * @param key the names of the columns that tell rows apart; empty if none do
 */
public record SourceQuery(
        @Nullable SourceTable table,
        String from,
        List<SourceColumn> columns,
        @Nullable SourceColumn cursor,
        List<String> key) {}
