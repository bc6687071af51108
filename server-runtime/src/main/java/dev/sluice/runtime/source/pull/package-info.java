/** Runs the sources that pipelines fetch from: decides when each pulls, stores what its driver finds, and makes the runs. */
@NullMarked
package dev.sluice.runtime.source.pull;

import org.jspecify.annotations.NullMarked;
