/** Backs a home up into one file, and restores it from there. */
@NullMarked
package dev.sluice.runtime.ops.backup;

import org.jspecify.annotations.NullMarked;
