/** Tells how much room Sluice's data takes, and removes old raw files if asked to. */
@NullMarked
package dev.sluice.runtime.ops.storage;

import org.jspecify.annotations.NullMarked;
