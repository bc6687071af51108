/** Remembers the rows that a source has taken and will read again, as fingerprints, outside the heap. */
@NullMarked
package dev.sluice.runtime.source.database.seen;

import org.jspecify.annotations.NullMarked;
