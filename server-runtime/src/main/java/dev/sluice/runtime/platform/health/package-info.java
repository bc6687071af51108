/** Knows whether each service answers and whether the disk has room, so that no caller has to find out by waiting. */
@NullMarked
package dev.sluice.runtime.platform.health;

import org.jspecify.annotations.NullMarked;
