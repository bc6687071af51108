/** Delivers to object stores, as JSON Lines, CSV or Parquet. */
@NullMarked
package dev.sluice.runtime.target.bucket;

import org.jspecify.annotations.NullMarked;
