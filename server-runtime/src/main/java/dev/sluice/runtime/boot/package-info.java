/** Wires the runtime together and starts it. */
@NullMarked
package dev.sluice.runtime.boot;

import org.jspecify.annotations.NullMarked;
