/** The connection to the object store, and Sluice's three buckets. */
@NullMarked
package dev.sluice.runtime.platform.store;

import org.jspecify.annotations.NullMarked;
