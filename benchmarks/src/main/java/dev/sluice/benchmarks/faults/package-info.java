/** Kills and freezes processes under load, and then accounts for every record. */
@NullMarked
package dev.sluice.benchmarks.faults;

import org.jspecify.annotations.NullMarked;
