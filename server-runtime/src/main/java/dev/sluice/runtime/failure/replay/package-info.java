/** Previews repairs, and sends failed records again in jobs that can be paused and that survive a restart. */
@NullMarked
package dev.sluice.runtime.failure.replay;

import org.jspecify.annotations.NullMarked;
