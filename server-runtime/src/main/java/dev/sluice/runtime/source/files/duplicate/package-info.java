/** Finds the files whose content a pipeline has already loaded, so that nothing loads twice by accident. */
@NullMarked
package dev.sluice.runtime.source.files.duplicate;

import org.jspecify.annotations.NullMarked;
