/** Reads the raw bucket, one object version at a time. */
@NullMarked
package dev.sluice.runtime.source.files.raw;

import org.jspecify.annotations.NullMarked;
