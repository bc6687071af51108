/** Reads XML files. */
@NullMarked
package dev.sluice.domain.format.xml;

import org.jspecify.annotations.NullMarked;
