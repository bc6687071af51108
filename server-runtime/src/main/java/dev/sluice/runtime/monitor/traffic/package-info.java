/** Counts records over time, exactly once, and remembers which messages and connectors they were. */
@NullMarked
package dev.sluice.runtime.monitor.traffic;

import org.jspecify.annotations.NullMarked;
