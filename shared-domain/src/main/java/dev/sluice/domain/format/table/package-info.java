/** Finds and names the columns of a table. CSV files and spreadsheets share these rules. */
@NullMarked
package dev.sluice.domain.format.table;

import org.jspecify.annotations.NullMarked;
