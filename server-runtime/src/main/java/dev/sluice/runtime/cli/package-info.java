/** The command line. A command is one class, listed in {@code RootCommand}, whose constructor takes the {@code Terminal}. */
@NullMarked
package dev.sluice.runtime.cli;

import org.jspecify.annotations.NullMarked;
