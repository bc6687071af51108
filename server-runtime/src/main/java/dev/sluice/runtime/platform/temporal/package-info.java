/** The connection to Temporal, and the workers that serve its task queues. */
@NullMarked
package dev.sluice.runtime.platform.temporal;

import org.jspecify.annotations.NullMarked;
