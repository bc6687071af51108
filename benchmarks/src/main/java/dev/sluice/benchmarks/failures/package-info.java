/** The cases that log, find and replay failures. */
@NullMarked
package dev.sluice.benchmarks.failures;

import org.jspecify.annotations.NullMarked;
