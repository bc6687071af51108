/** Tracks whether each service responds and whether the disk has room, so that requests can fail fast. */
@NullMarked
package dev.sluice.runtime.platform.health;

import org.jspecify.annotations.NullMarked;
