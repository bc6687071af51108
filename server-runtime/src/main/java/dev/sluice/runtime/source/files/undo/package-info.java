/** Notes which loads each run has delivered, takes them back, and forgets them after the retention. */
@NullMarked
package dev.sluice.runtime.source.files.undo;

import org.jspecify.annotations.NullMarked;
