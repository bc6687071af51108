/** Reports how much space Sluice's data takes, and removes old raw files if retention is set. */
@NullMarked
package dev.sluice.runtime.ops.storage;

import org.jspecify.annotations.NullMarked;
