/** Fetches files from the folders of the machine that the runtime runs on. */
@NullMarked
package dev.sluice.runtime.source.folder;

import org.jspecify.annotations.NullMarked;
