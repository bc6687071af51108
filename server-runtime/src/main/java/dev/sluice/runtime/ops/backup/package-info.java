/** Carries a home, whole, into one file and out of it again. */
@NullMarked
package dev.sluice.runtime.ops.backup;

import org.jspecify.annotations.NullMarked;
