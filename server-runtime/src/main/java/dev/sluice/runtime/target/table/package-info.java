/** Sees records as rows with typed columns, for the targets that need that. */
@NullMarked
package dev.sluice.runtime.target.table;

import org.jspecify.annotations.NullMarked;
