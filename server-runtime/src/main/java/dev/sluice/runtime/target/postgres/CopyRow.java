package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.List;

/**
 * One record as a row in the text format of COPY.
 *
 * @param key the digest of its key fields; empty if the target has none
 * @param columns the columns that the record has a field for; the others keep their defaults
 * @param start where its bytes begin in the {@link CopyEncoder}'s buffer
 */
record CopyRow(Delivery delivery, String key, List<PostgresTable.Column> columns, int start, int end) {}
