/** Decides at the start where the runtime listens, which services it runs itself, and how each is reached. */
@NullMarked
package dev.sluice.runtime.platform.startup;

import org.jspecify.annotations.NullMarked;
