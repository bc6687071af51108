/** What a file format implements ({@link FileFormat}), and the types that it takes and returns. */
@NullMarked
package dev.sluice.domain.format.spi;

import org.jspecify.annotations.NullMarked;
