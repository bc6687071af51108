/** Fetches the new and changed files of a folder, on whatever file system it lies. */
@NullMarked
package dev.sluice.runtime.source.watch;

import org.jspecify.annotations.NullMarked;
