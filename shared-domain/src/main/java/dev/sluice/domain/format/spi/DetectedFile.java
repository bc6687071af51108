package dev.sluice.domain.format.spi;

import dev.sluice.domain.format.FileLayout;
import dev.sluice.domain.format.io.Opener;

/** A file whose layout has been found, and whose rows can be passed over any number of times. */
public record DetectedFile(FileLayout layout, Opener<RowCursor> rows) {}
