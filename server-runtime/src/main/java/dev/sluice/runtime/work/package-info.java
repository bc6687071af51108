/** Takes batches of records through the engine and to their targets. Events, files and replays share it. */
@NullMarked
package dev.sluice.runtime.work;

import org.jspecify.annotations.NullMarked;
