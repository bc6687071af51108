/** The index of failures in MongoDB, with the status of each and the totals of each pipeline and cause. */
@NullMarked
package dev.sluice.runtime.failure.index;

import org.jspecify.annotations.NullMarked;
