/** Turns files, as people save them, into streams of records. */
@NullMarked
package dev.sluice.domain.format;

import org.jspecify.annotations.NullMarked;
