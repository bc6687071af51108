/** The home folder of a runtime, and how the command line and the console find the runtime through it. */
@NullMarked
package dev.sluice.domain.home;

import org.jspecify.annotations.NullMarked;
