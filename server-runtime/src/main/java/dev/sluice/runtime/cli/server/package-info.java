/** The commands that start, stop, inspect, back up and restore a runtime, and that open the console. */
@NullMarked
package dev.sluice.runtime.cli.server;

import org.jspecify.annotations.NullMarked;
