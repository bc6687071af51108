package dev.sluice.runtime.destination.postgres;

import dev.sluice.runtime.execution.Destination.Delivery;
import java.util.List;

/**
 * One record as a row.
 *
 * @param key what the ledger knows it by
 * @param columns those that the record has a field for; the others keep their defaults
 * @param text the row in the text format of COPY
 */
record Line(Delivery delivery, String key, List<Table.Column> columns, String text) {}
