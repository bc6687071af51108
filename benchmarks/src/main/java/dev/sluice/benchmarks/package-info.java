/** Measures Sluice against its real services, each case in a home of its own that is deleted afterwards. */
@NullMarked
package dev.sluice.benchmarks;

import org.jspecify.annotations.NullMarked;
