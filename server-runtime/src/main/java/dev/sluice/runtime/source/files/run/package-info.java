/** Loads files, each object version once, and keeps their receipts. */
@NullMarked
package dev.sluice.runtime.source.files.run;

import org.jspecify.annotations.NullMarked;
