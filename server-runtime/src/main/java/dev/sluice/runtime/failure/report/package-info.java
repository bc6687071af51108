/** Serves a run's report for its sender. */
@NullMarked
package dev.sluice.runtime.failure.report;

import org.jspecify.annotations.NullMarked;
