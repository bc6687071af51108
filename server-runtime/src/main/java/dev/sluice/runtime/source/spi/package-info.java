/** What a source of data implements, and the two places where it may hand its data over. */
@NullMarked
package dev.sluice.runtime.source.spi;

import org.jspecify.annotations.NullMarked;
