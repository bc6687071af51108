/** Tries a draft on sample records with the real readers and the real engine, and writes nothing. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.preview;

import org.jspecify.annotations.NullMarked;
