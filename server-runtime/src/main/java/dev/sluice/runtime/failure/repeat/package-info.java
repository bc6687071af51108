/** Finds the failed rows that a repair has made repeats of other rows of their files. */
@NullMarked
package dev.sluice.runtime.failure.repeat;

import org.jspecify.annotations.NullMarked;
