/** The command line's entry point. A command extends {@code SluiceCommand}, and is listed in {@code RootCommand}. */
@NullMarked
package dev.sluice.runtime.cli;

import org.jspecify.annotations.NullMarked;
