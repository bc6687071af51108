/** Keeps the records that people have corrected, so that a repeat or a replacement of their run delivers them too. */
@NullMarked
package dev.sluice.runtime.failure.correction;

import org.jspecify.annotations.NullMarked;
