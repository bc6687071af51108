/** Wires the console together and starts it. */
@NullMarked
package dev.sluice.desktop.boot;

import org.jspecify.annotations.NullMarked;
