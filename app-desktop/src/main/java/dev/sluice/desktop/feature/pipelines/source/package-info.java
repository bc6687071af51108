/** Tries a pipeline's sources, browses what their connectors hold, and follows their pulls. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.source;

import org.jspecify.annotations.NullMarked;
