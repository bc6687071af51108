/**
 * What events, file runs and replays share: starting workflows for stored work, fencing off stale workers, and taking a
 * batch through process, log and count. What differs between them is a {@code BatchPolicy}.
 */
@NullMarked
package dev.sluice.runtime.work;

import org.jspecify.annotations.NullMarked;
