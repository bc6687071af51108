/** Reads CSV and TSV files. */
@NullMarked
package dev.sluice.domain.format.csv;

import org.jspecify.annotations.NullMarked;
