/** Notices objects in the raw bucket, by notification and by sweep, and works out which run each one asks for. */
@NullMarked
package dev.sluice.runtime.source.files.intake;

import org.jspecify.annotations.NullMarked;
