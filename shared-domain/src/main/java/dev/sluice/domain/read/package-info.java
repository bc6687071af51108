/** Turns files, as people save them, into streams of records. */
@NullMarked
package dev.sluice.domain.read;

import org.jspecify.annotations.NullMarked;
