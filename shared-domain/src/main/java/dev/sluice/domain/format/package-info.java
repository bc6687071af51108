/**
 * Reads files and archives as streams of records. {@link FileEntryReader} is the entry point, and {@link FileFormats} lists
 * the formats.
 */
@NullMarked
package dev.sluice.domain.format;

import org.jspecify.annotations.NullMarked;
