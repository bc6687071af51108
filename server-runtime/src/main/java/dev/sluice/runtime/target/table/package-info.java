/** Writes values as the text of cells, for the targets that have columns. */
@NullMarked
package dev.sluice.runtime.target.table;

import org.jspecify.annotations.NullMarked;
