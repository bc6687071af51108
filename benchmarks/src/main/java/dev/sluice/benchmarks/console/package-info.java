/** The cases that open the real window. */
@NullMarked
package dev.sluice.benchmarks.console;

import org.jspecify.annotations.NullMarked;
