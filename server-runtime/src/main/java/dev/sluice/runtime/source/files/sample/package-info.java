/** Reads a bounded sample of the records of a pipeline's files again, as they arrived. */
@NullMarked
package dev.sluice.runtime.source.files.sample;

import org.jspecify.annotations.NullMarked;
