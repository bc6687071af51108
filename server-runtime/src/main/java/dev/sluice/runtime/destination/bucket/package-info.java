/** Delivers to object stores, as JSON Lines, CSV or Parquet. */
@NullMarked
package dev.sluice.runtime.destination.bucket;

import org.jspecify.annotations.NullMarked;
