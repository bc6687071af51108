/** Counts records over time, exactly once, and remembers which messages and connectors they were. */
@NullMarked
package dev.sluice.runtime.traffic;

import org.jspecify.annotations.NullMarked;
