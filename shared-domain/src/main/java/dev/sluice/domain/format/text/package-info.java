/** Decodes a file's bytes into characters and lines. */
@NullMarked
package dev.sluice.domain.format.text;

import org.jspecify.annotations.NullMarked;
