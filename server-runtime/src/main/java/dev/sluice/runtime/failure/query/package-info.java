/** Reads the failure index: selections, searches, causes, summaries, and who may see them. */
@NullMarked
package dev.sluice.runtime.failure.query;

import org.jspecify.annotations.NullMarked;
