/** Replay jobs as they run in the runtime: progress, pauses and each record's outcome. */
@NullMarked
package dev.sluice.desktop.feature.failures.replay;

import org.jspecify.annotations.NullMarked;
