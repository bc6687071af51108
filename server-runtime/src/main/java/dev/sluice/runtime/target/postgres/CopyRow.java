package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.List;

/**
 * One record as a row.
 *
 * @param key what the ledger knows it by
 * @param columns those that the record has a field for; the others keep their defaults
 * @param text the row in the text format of COPY
 */
record CopyRow(Delivery delivery, String key, List<PostgresTable.Column> columns, String text) {}
