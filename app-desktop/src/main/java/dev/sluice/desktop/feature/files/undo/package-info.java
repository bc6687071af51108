/** Undoing a run: the preview, the progress and the result, and the rows that were kept. */
@NullMarked
package dev.sluice.desktop.feature.files.undo;

import org.jspecify.annotations.NullMarked;
