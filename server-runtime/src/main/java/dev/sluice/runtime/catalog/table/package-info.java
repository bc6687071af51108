/** Stores each project's reference tables, with their versions. */
@NullMarked
package dev.sluice.runtime.catalog.table;

import org.jspecify.annotations.NullMarked;
