/** The cache that keeps catalog reads off the path of an event. */
@NullMarked
package dev.sluice.runtime.platform.cache;

import org.jspecify.annotations.NullMarked;
