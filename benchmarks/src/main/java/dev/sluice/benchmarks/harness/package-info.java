/** What all cases share: a runtime to measure, rounds, and the table of results. */
@NullMarked
package dev.sluice.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
