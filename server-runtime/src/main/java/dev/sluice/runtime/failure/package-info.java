/** Keeps failed records: their logs in the bucket, which is the truth, and the index that finds and counts them. */
@NullMarked
package dev.sluice.runtime.failure;

import org.jspecify.annotations.NullMarked;
