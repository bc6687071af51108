/** Failure logs in the bucket: their keys, their format, and how they are written and read. */
@NullMarked
package dev.sluice.runtime.failure.log;

import org.jspecify.annotations.NullMarked;
